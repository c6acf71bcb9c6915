"""Items as CSV that is safe to open in a spreadsheet, and that reads back unchanged."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from apps.content.drafts import ItemDraft, joined_notes

HEADER = ("front", "back", "reading", "accepted answers", "notes", "tags")

# Apostrophes already there count too, so that taking one off always restores the text.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def write_csv(items: Iterable[ItemDraft]) -> str:
    output = StringIO()
    writer = csv.writer(output)
    writer.writerow(HEADER)
    for item in items:
        accepted, tags = "\n".join(item.accepted), " ".join(item.tags)
        notes = joined_notes(item.notes, item.hooks)
        cells = (item.front, item.back, item.reading, accepted, notes, tags)
        writer.writerow(map(guarded, cells))
    return output.getvalue()


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that keeps a spreadsheet from running the cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
