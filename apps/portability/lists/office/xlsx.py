"""Reads one sheet of an Excel workbook into a table."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any

from ..markup import in_script
from ..table import MAX_COLUMNS, Choices, Row, Table, rows_of, too_many_rows
from .number_formats import as_shown
from .sheet_size import EXCEL_ROWS, check_sheet_size
from .sheets import cell_text, read_sheet


def read_xlsx(data: bytes, choices: Choices, limit: int | None) -> Table:
    from openpyxl.reader.excel import ExcelReader  # noqa: PLC0415

    # openpyxl warns of each feature that it drops, such as conditional formatting.
    with warnings.catch_warnings(action="ignore"):
        reader = ExcelReader(BytesIO(data), read_only=True, data_only=True, rich_text=True)
        reader.read()
        names = [sheet.title for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
        paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}

        def rows_in(name: str) -> list[Row]:
            with reader.archive.open(paths[name]) as xml:
                check_sheet_size(xml)
            return list(islice(rows_of(_records(reader.wb[name])), limit))

        return read_sheet(names, rows_in, choices, limit)


def _records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs declare a wrong size.
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if number > EXCEL_ROWS:
            raise too_many_rows()
        # A format can stretch a row to thousands of empty cells.
        far = [cell for cell in cells[MAX_COLUMNS:] if cell.value is not None]
        yield number, list(map(_text, [*cells[:MAX_COLUMNS], *far]))


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case str():
            text = value
        case list():
            text = "".join(map(_run_text, value))
        case _:
            text = as_shown(value, cell.number_format)
    return cell_text(text).replace("_x000D_", "")


def _run_text(run: Any) -> str:
    return run if isinstance(run, str) else in_script(run.text, run.font.vertAlign)
