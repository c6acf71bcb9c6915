"""Reads the tables of a Word document or, where it has none, its lines."""

from dataclasses import replace
from itertools import groupby
from typing import IO

from apps.material.files.docx import pieces_of
from apps.material.files.xml import Element, attribute, name_of

from ..headings import is_header
from ..markup import in_script
from ..table import MAX_COLUMNS, MAX_ROWS, Choices, Table, collect, commonest, too_many_rows
from ..text import read_text
from .elements import elements
from .sheets import cell_text

Rows = list[list[str]]


def read_docx(xml: IO[bytes], choices: Choices, limit: int | None) -> Table:
    """The longest list is read, unless another is chosen."""
    tables, lines = _contents(xml)
    lists = {f"Table {number}": rows for number, rows in enumerate(_joined(tables), start=1)}
    text = "\n".join(lines)
    if not lists:
        return read_text(text, choices, limit)
    names = sorted(lists, key=lambda name: -len(lists[name]))
    # More lines than the tables' titles may be a list too, or the list, under a box for a name.
    if sum(map(bool, lines)) > 2 * len(tables):
        names.insert(0 if len(lists[names[0]]) <= 2 else len(names), "Text")
    name = choices.sheet if choices.sheet in names else names[0]
    if name in lists:
        rows = collect(enumerate(lists[name], start=1), limit)
        table = Table(rows, unit="Row", is_partial=len(rows) == limit)
    else:
        table = read_text(text, choices, limit)
    return replace(table, sheet=name, sheets=tuple(names), sheet_noun="part")


def _contents(xml: IO[bytes]) -> tuple[list[Rows], list[str]]:
    tables: list[Rows] = [[]]
    lines: list[str] = []
    count = 0
    for element in elements(xml, "tbl", "tr", "p", is_part=_is_inner_paragraph):
        match name_of(element):
            case "tbl":
                tables.append([])
            case "tr":
                tables[-1].append(_cells(element, above=tables[-1][-1] if tables[-1] else []))
                count += 1
            case "p":
                lines.append(_text(element))
                count += 1
        if count > MAX_ROWS:
            raise too_many_rows()
    return tables, lines


def _is_inner_paragraph(element: Element) -> bool:
    return (
        name_of(element) == "p" and next(element.iterancestors("{*}tc", "{*}p"), None) is not None
    )


def _joined(tables: list[Rows]) -> list[Rows]:
    """Tables with the same columns are one list in sections, and its header is said once."""
    lists: dict[tuple[int, tuple[str, ...]], Rows] = {}
    header: tuple[str, ...] = ()
    for rows in tables:
        if not any(sum(map(bool, cells)) > 1 for cells in rows):
            continue
        width, has_header = commonest(map(len, rows)), is_header(rows[0])
        header = tuple(rows[0]) if has_header else header if len(header) == width else ()
        kept = lists.setdefault((width, header), [])
        kept += rows[1:] if kept and has_header else rows
    return list(lists.values())


def _cells(row: Element, above: list[str]) -> list[str]:
    cells: list[str] = []
    for cell in row.iter("{*}tc"):
        text = cell_text("\n".join(filter(None, map(_text, cell.iterchildren("{*}p", "{*}sdt")))))
        merged = cell.find("{*}tcPr/{*}vMerge")
        if merged is not None and attribute(merged, "val") != "restart" and len(cells) < len(above):
            text = above[len(cells)]
        span = int(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val", "1"))
        cells += [text, *[""] * (min(span, MAX_COLUMNS) - 1)]
        if len(cells) > MAX_COLUMNS:
            break
    return cells


def _text(paragraph: Element) -> str:
    # Word cuts a stretch of text into runs wherever it likes.
    stretches = groupby(pieces_of(paragraph), key=lambda piece: piece[1])
    return "".join(
        in_script("".join(text for text, _ in pieces), script) for script, pieces in stretches
    )
