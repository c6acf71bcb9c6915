"""Reads one sheet of a workbook in Excel's format of 1997 to 2003 into a table."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from io import BytesIO, StringIO
from itertools import pairwise
from typing import Any

from ..markup import in_script
from ..table import Choices, Row, Table, collect
from .number_formats import as_shown
from .sheets import cell_text, read_sheet

_SCRIPTS = {1: "superscript", 2: "subscript"}


def read_xls(data: bytes, choices: Choices, limit: int | None) -> Table:
    import xlrd  # noqa: PLC0415

    book = xlrd.open_workbook(
        file_contents=_workbook_stream(data),
        formatting_info=True,
        ragged_rows=True,
        logfile=StringIO(),
    )
    names = [sheet.name for sheet in book.sheets() if not sheet.visibility]

    def rows_in(name: str) -> list[Row]:
        return collect(_records(book.sheet_by_name(name)), limit)

    return read_sheet(names, rows_in, choices, limit)


def _workbook_stream(data: bytes) -> bytes:
    """xlrd can find it too, but never ends where a damaged file's sectors form a ring."""
    import olefile  # noqa: PLC0415

    with olefile.OleFileIO(BytesIO(data)) as file:
        name = "Workbook" if file.exists("Workbook") else "Book"
        if max(file.get_size(name), file.root.size) > len(data):
            raise ValueError("The workbook claims to be longer than its file.")
        return bytes(file.openstream(name).read())


def _records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    import xlrd  # noqa: PLC0415

    book = sheet.book
    codes = [book.format_map[style.format_key].format_str or "General" for style in book.xf_list]

    def text(cell: Any, runs: list[tuple[int, int]] | None) -> str:
        value, code = cell.value, codes[cell.xf_index]
        match cell.ctype:
            case xlrd.XL_CELL_TEXT:
                return cell_text(_with_scripts(value, runs, book) if runs else value)
            case xlrd.XL_CELL_EMPTY | xlrd.XL_CELL_BLANK:
                return ""
            case xlrd.XL_CELL_ERROR:
                return str(xlrd.error_text_from_code[value])
            case xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            case xlrd.XL_CELL_DATE | xlrd.XL_CELL_NUMBER if code.startswith(
                ("[h]", "[hh]", "[mm]")
            ):
                with suppress(OverflowError):
                    value = timedelta(days=value)
            case xlrd.XL_CELL_DATE:
                with suppress(OverflowError):
                    moment = xlrd.xldate_as_datetime(value, book.datemode)
                    value = moment.time() if 0 <= value < 1 else moment
        return cell_text(as_shown(value, code))

    for row, cells in enumerate(sheet.get_rows()):
        runs = (sheet.rich_text_runlist_map.get((row, column)) for column in range(len(cells)))
        yield row + 1, list(map(text, cells, runs))


def _with_scripts(text: str, runs: list[tuple[int, int]], book: Any) -> str:
    """A run is where it starts, and its font."""
    return text[: runs[0][0]] + "".join(
        in_script(text[start:end], _SCRIPTS.get(book.font_list[font].escapement))
        for (start, font), (end, _) in pairwise([*runs, (len(text), 0)])
    )
