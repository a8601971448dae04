"""The one interface that USB and Bluetooth share, and the errors of talking to a vest."""

from typing import Protocol

from touchline.core.errors import TouchlineError


class VestError(TouchlineError):
    """The message gives the cause and what to do; whoever knows the vest's name puts it in front."""


class LinkLost(VestError):
    """The cable is out, or the vest is out of range or has stopped answering."""


class NotAVest(VestError):
    """Whatever is there did not announce itself, and was sent nothing."""


class Cancelled(VestError):
    """The person asked to stop."""


class Transport(Protocol):
    """A stream of bytes that may lose some. It can be opened again after it was closed."""

    @property
    def place(self) -> str:
        """The port or address, for people."""

    @property
    def vest_id(self) -> str | None:
        """Which vest claims to be there, if that is known before connecting."""

    @property
    def wired(self) -> bool:
        """Over a wire the vest speaks first and asks for no key."""

    def open(self) -> None: ...

    def send(self, data: bytes) -> None: ...

    def receive(self) -> bytes:
        """What has arrived, or nothing after about a tenth of a second."""

    def close(self) -> None: ...
