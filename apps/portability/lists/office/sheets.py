"""What every kind of workbook shares: which sheet is the list, and a cell's text."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..table import Choices, Row, Table, tidy
from ..text import read_text


def read_sheet(
    names: Sequence[str], rows_in: Callable[[str], list[Row]], choices: Choices, limit: int | None
) -> Table:
    """The chosen sheet, or else the first with two columns, or else the first with anything."""
    fallback = Table([])
    for name in [choices.sheet] if choices.sheet in names else names:
        table = Table(rows_in(name), unit="Row", sheet=name, sheets=tuple(names))
        if has_pairs(table.rows):
            return replace(table, is_partial=len(table.rows) == limit)
        if not fallback.rows:
            fallback = table
    lines = read_text(_as_lines(fallback.rows), choices, limit)
    return replace(
        lines,
        unit="Row",
        sheet=fallback.sheet,
        sheets=fallback.sheets,
        is_partial=len(fallback.rows) == limit,
    )


def cell_text(text: str) -> str:
    return tidy(text).replace("\xa0", " ").strip()


def has_pairs(rows: list[Row]) -> bool:
    return any(len(row.filled) > 1 for row in rows)


def _as_lines(rows: list[Row]) -> str:
    """A list pasted into a sheet often lands in one column, separators and all."""
    lines = [""] * (rows[-1].number if rows else 0)
    for row in rows:
        lines[row.number - 1] = row.filled[0].replace("\n", " ")
    return "\n".join(lines)
