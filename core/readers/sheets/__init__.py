"""CSV, XLSX and Parquet as people save them -> a header and typed columns. Knows nothing of GPS.

    for table in read_tables(data, lambda cells: "name" in map(str.casefold, cells)):
        names, ages = table.columns([0, 3])
        tidy(names), numbers(ages), table.first_row

The caller says what its header looks like; titles above it, the separator, the encoding and other
sheets are dealt with here. Dates and times are read by `stamps.read_stamps`.
"""

from touchline.core.readers.sheets.cells import numbers, tidy, words
from touchline.core.readers.sheets.table import HeaderTest, Table

__all__ = ["HeaderTest", "Table", "numbers", "read_tables", "tidy", "words"]


def read_tables(data: bytes, is_header: HeaderTest) -> list[Table]:
    """Every sheet that has such a header. Raises UnreadableFile, with a cause that does not name the file."""
    if data.startswith(b"PK\x03\x04"):
        from touchline.core.readers.sheets.workbook import read
    elif data.startswith(b"PAR1"):
        from touchline.core.readers.sheets.parquet import read
    else:
        from touchline.core.readers.sheets.delimited import read
    return read(data, is_header)
