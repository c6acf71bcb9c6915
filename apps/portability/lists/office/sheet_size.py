"""Checks a whole sheet's rows and columns in its XML, many times faster than reading its cells."""

import re
from typing import IO

from ..table import MAX_ROWS, too_many_columns, too_many_rows

EXCEL_ROWS = 1_048_576
_CHUNK_BYTES = 1024 * 1024
_ROW_END = re.compile(rb"</(?:\w{1,20}:)?row>")
_VALUE = re.compile(rb"<(?:\w{1,20}:)?[vt](?: [^<>]*+)?>\s*+[^<]")
# CV is the 100th column.
_CELL_PAST_THE_LAST = re.compile(rb""" r=["'](?:C[W-Z]|[D-Z][A-Z]|[A-Z]{3})(\d{1,7})["']""")


def check_sheet_size(xml: IO[bytes]) -> None:
    """Cells that have a format but no value do not count. `rows_of` catches what this misses."""
    seen = filled = 0
    unfinished = b""
    while seen <= EXCEL_ROWS and (chunk := xml.read(_CHUNK_BYTES)):
        *rows, unfinished = _ROW_END.split(unfinished[-_CHUNK_BYTES:] + chunk)
        seen += len(rows)
        for row in filter(_VALUE.search, rows):
            filled += 1
            if (far := _CELL_PAST_THE_LAST.search(row)) and _VALUE.search(row, far.end()):
                raise too_many_columns(int(far[1]))
        if filled > MAX_ROWS:
            raise too_many_rows()
