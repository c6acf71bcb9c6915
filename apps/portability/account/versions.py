"""Every later release opens a file: each change of the format adds a step here."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from apps.content.numbers import number_after

from .document import Row

Rows = Iterable[tuple[str, Row]]
"""Each with the name of its table."""


RENAMED_IN_2 = {
    "portability.ankinote": "notes.note",
    "portability.ankinotetype": "notes.storednotetype",
}


def _with_bin(rows: Rows) -> Iterator[tuple[str, Row]]:
    """Version 2 has the bin, flags, burials, hooks, withdrawn exercises, answers' ids and times,
    items' numbers and lessons' headings."""
    number = 0
    for table, row in rows:
        match table:
            case "content.deck":
                row = row | {"bin_entry": None, "reviews_per_day": None, "paused_by_parent": False}
                row |= {"archived": False, "archived_by_parent": False, "folded": None}
            case "tracks.track":
                row = row | {"bin_entry": None}
            case "content.item":
                row = row | {"bin_entry": None, "hooks": "", "edited_at": row["created_at"]}
                number = number_after(number, datetime.fromisoformat(row["created_at"]))
                row |= {"number": number}
            case "content.deckitem":
                row = row | {"bin_entry": None, "former_deck": None, "was_followed": False}
                row |= {"is_extra": False}
            case "memory.card":
                row = row | {"bin_entry": None, "counted_for": row["review_deck"]}
                row |= {"flag": 0, "buried_until": None}
            case "memory.schedulerdefaults":
                row = row | {"is_for_new_decks": False}
            case "memory.reviewevent":
                row = row | {"answer": None}
            case "practice.exercise":
                row = row | {"withdrawn": False}
            case "practice.attempt":
                row = row | {"received_at": row["answered_at"]}
            case "leitner.reviewsettings":
                row = row | {"weekdays": "fffffff", "worked_on": None}
            case "lessons.lesson":
                row = row | {"headings": ""}
            case "lessons.tidbit":
                row = row | {"heading": ""}
            case "quiz.conversation":
                row = row | {"removal": None}
        yield RENAMED_IN_2.get(table, table), row


UPGRADES: list[Callable[[Rows], Iterator[tuple[str, Row]]]] = [_with_bin]
"""The first takes rows from version 1 to 2. A step may change, move, add or drop rows. They are
not checked yet, so a `LookupError`, `TypeError` or `ValueError` from it means a damaged file."""


def current_version() -> int:
    return len(UPGRADES) + 1


def upgraded(rows: Rows, version: int) -> Rows:
    for upgrade in UPGRADES[version - 1 :]:
        rows = upgrade(rows)
    return rows
