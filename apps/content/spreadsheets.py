"""Cells that a spreadsheet shows as text, and never runs."""

import re

# Apostrophes already there count too, so that taking one off always restores the text.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that keeps a spreadsheet from running the cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
