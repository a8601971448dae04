"""Finding a board again after it restarts."""

from collections.abc import Iterable
from dataclasses import dataclass

from serial.tools import list_ports


@dataclass(frozen=True)
class Plug:
    """A chosen port, and the USB socket behind it.

    Boards that restart together can come back with each other's port names, so the socket is what counts.
    """

    port: str
    socket: str | None = None

    def port_now(self) -> str | None:
        """None while nothing is in the socket."""
        if self.socket is None:
            return self.port
        return next((port for port, socket in _sockets().items() if socket == self.socket), None)


def plugs_at(ports: Iterable[str]) -> list[Plug]:
    sockets = _sockets()
    return [Plug(port, sockets.get(port)) for port in ports]


def _sockets() -> dict[str, str]:
    # After the colon comes the USB interface, which differs between a bootloader and MicroPython.
    return {port.device: port.location.partition(":")[0] for port in list_ports.comports() if port.location}
