"""GPIO numbers. Both boards are wired to the same pads."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Profile = tuple[str, tuple[int, int], tuple[int, int, int, int], tuple[int, int, int]]


def for_machine(description: str) -> "Profile":
    """From `sys.implementation._machine`, which ends with the chip's name.

    After the board's name come:
    - the receiver: TX (D6) and RX (D7), as the board sees them;
    - the card: SCK (D5), MOSI (D10), MISO (D4) and CS (D3);
    - the battery (D1, between two equal resistors), button (D2, to ground) and light (D8, lit when low).
    """
    if b"ESP32S3" in description.encode().replace(b"-", b""):
        return "xiao-esp32s3", (43, 44), (6, 9, 5, 4), (2, 3, 7)
    return "xiao-esp32c3", (21, 20), (7, 10, 6, 5), (3, 4, 8)
