"""Reads one sheet of an OpenDocument workbook. Its cells hold their text as it is shown."""

from collections.abc import Iterator
from typing import IO

from apps.material.files.xml import Element, attribute, name_of

from ...outcomes import UnusableFileError
from ..markup import in_script
from ..table import MAX_COLUMNS, MAX_ROWS, Choices, Row, Table, collect, too_many_rows
from .elements import elements
from .sheet_size import EXCEL_ROWS
from .sheets import cell_text, read_sheet

# One number repeats a row or a cell, so a tiny file can stand for any amount of text.
MAX_CHARACTERS = 20_000_000
_MAX_SPACES = 20
_BREAKS = {"tab": "\t", "line-break": "\n"}

Records = list[tuple[int, list[str]]]


def read_ods(xml: IO[bytes], choices: Choices, limit: int | None) -> Table:
    sheets = dict(_Workbook().visible_sheets(xml))

    def rows_in(name: str) -> list[Row]:
        return collect(sheets[name], limit)

    return read_sheet(list(sheets), rows_in, choices, limit)


class _Workbook:
    def __init__(self) -> None:
        self._hidden_styles: set[str] = set()
        self._scripts: dict[str, str] = {}
        self._rows = self._characters = 0

    def visible_sheets(self, xml: IO[bytes]) -> Iterator[tuple[str, Records]]:
        records: Records = []
        number = 1
        for element in elements(xml, "style", "table", "table-row"):
            match name_of(element):
                case "style":
                    self._note_style(element)
                case "table-row":
                    repeats = max(int(attribute(element, "number-rows-repeated", "1")), 1)
                    records += self._records(element, number, repeats)
                    number += repeats
                case "table":
                    if attribute(element, "style-name") not in self._hidden_styles:
                        yield attribute(element, "name"), records
                    records, number = [], 1

    def _note_style(self, style: Element) -> None:
        name = attribute(style, "name")
        if attribute(style.find("{*}table-properties"), "display") == "false":
            self._hidden_styles.add(name)
        position = attribute(style.find("{*}text-properties"), "text-position", "0")
        if not position.startswith("0"):
            self._scripts[name] = (
                "subscript" if position.startswith(("sub", "-")) else "superscript"
            )

    def _records(self, row: Element, number: int, repeats: int) -> Records:
        cells = self._cells(row)
        if not cells:
            return [(number, [])]
        self._rows += repeats
        self._characters += repeats * (len(cells) + sum(map(len, cells)))
        if self._rows > MAX_ROWS or number > EXCEL_ROWS:
            raise too_many_rows()
        if self._characters > MAX_CHARACTERS:
            raise UnusableFileError(
                f"An ods workbook can have {MAX_CHARACTERS:,} characters. Split this one in parts."
            )
        return [(number + step, list(cells)) for step in range(repeats)]

    def _cells(self, row: Element) -> list[str]:
        """Up to the last that has text. Too many are cut to a few more than a list may have."""
        cells: list[str] = []
        empty = 0
        for cell in row:
            repeats = min(int(attribute(cell, "number-columns-repeated", "1")), MAX_COLUMNS + 1)
            if text := self._cell_text(cell):
                cells += [""] * min(empty, MAX_COLUMNS) + [text] * repeats
                empty = 0
                if len(cells) > MAX_COLUMNS:
                    break
            else:
                empty += repeats
        return cells

    def _cell_text(self, cell: Element) -> str:
        text = "\n".join(map(self._text, cell.iterchildren("{*}p", "{*}h")))
        # Some programs store the value alone.
        return cell_text(text or attribute(cell, "value") or attribute(cell, "date-value"))

    def _text(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            name = name_of(child)
            if name == "s":
                pieces.append(" " * min(int(attribute(child, "c", "1")), _MAX_SPACES))
            elif name in ("span", "a"):
                script = self._scripts.get(attribute(child, "style-name"))
                pieces.append(in_script(self._text(child), script))
            pieces += (_BREAKS.get(name, ""), child.tail or "")
        return "".join(pieces)
