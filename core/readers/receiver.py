"""A receiver's own output: NMEA, UBX, or both mixed."""

from touchline.core.readers import nmea, ubx
from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.core.readers.rows import Notes


def read(data: bytes, name: str) -> Reading:
    """The two tell of the same moments, so only the fuller one is used."""
    text_notes, binary_notes = Notes(), Notes()
    text = nmea.read_positions(data, name, text_notes)
    binary = ubx.read_positions(data, name, binary_notes)
    if len(binary) > len(text) * text.dated or (not len(text) and binary_notes.lines()):
        return binary_notes.reading("ubx", [binary])
    if not len(text) and not text_notes.lines():
        raise UnreadableFile(
            "this receiver log has no RMC, GGA or NAV-PVT messages. Set the receiver to send one of them."
        )
    return text_notes.reading("nmea", [text])
