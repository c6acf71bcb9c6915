"""Items as CSV that is safe to open in a spreadsheet, and that reads back unchanged."""

import csv
from collections.abc import Iterable
from io import StringIO

from apps.content.drafts import ItemDraft, joined_notes
from apps.content.spreadsheets import guarded

HEADER = ("front", "back", "reading", "accepted answers", "notes", "tags")


def write_csv(items: Iterable[ItemDraft]) -> str:
    return _written(HEADER, map(_cells, items))


def write_csv_with_decks(items: Iterable[tuple[ItemDraft, str]]) -> str:
    return _written((*HEADER, "deck"), ((*_cells(item), decks) for item, decks in items))


def _cells(item: ItemDraft) -> tuple[str, ...]:
    accepted, tags = "\n".join(item.accepted), " ".join(item.tags)
    return item.front, item.back, item.reading, accepted, joined_notes(item.notes, item.hooks), tags


def _written(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    output = StringIO()
    writer = csv.writer(output)
    writer.writerow(header)
    writer.writerows(map(guarded, cells) for cells in rows)
    return output.getvalue()
