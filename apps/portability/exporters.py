"""The formats in which a deck can leave."""

from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Generic, TypeVar

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck

from .account.exporting.rows import snapshot
from .anki.exporting.package import write_package
from .deck_json.writing import write_deck
from .lists.writing import write_csv, write_csv_with_decks
from .outcomes import Progress, no_progress

T = TypeVar("T", Deck, Learner)


@dataclass(frozen=True)
class ExportFormat(Generic[T]):
    """Of a deck, or of a learner's whole account."""

    extension: str
    content_type: str
    writer: Callable[[T, IO[bytes], datetime, Progress], Callable[[], None] | None]
    """It reads from a snapshot. What it has to store, it returns as a function."""
    download_prefix: bytes = b""
    is_text: bool = False
    """Then a small deck's is quick enough to write in a request."""

    def write(
        self, what: T, target: IO[bytes], now: datetime, progress: Progress = no_progress
    ) -> None:
        with snapshot(what.owner_id if isinstance(what, Deck) else what.pk):
            record = self.writer(what, target, now, progress)
        if record:
            record()


def _csv(deck: Deck, target: IO[bytes], now: datetime, progress: Progress) -> None:
    has_tree = tree.beneath(deck).exists()
    rows = (
        (item.as_draft(), "\n".join(each.name for each in decks))
        for item, decks in tree.items_with_decks(deck)
    )
    text = write_csv_with_decks(rows) if has_tree else write_csv(draft for draft, _ in rows)
    target.write(text.encode())


def _json(deck: Deck, target: IO[bytes], now: datetime, progress: Progress) -> None:
    target.write(write_deck(deck))


def _package(
    deck: Deck, target: IO[bytes], now: datetime, progress: Progress
) -> Callable[[], None]:
    decks = list(tree.with_all_beneath(deck).order_by("id"))
    return write_package(deck.owner, decks, target, now, progress)


FORMATS = {
    # Excel garbles UTF-8 without the mark. Scripts trip on it, so `mnemo export` leaves it off.
    "csv": ExportFormat("csv", "text/csv; charset=utf-8", _csv, BOM_UTF8, is_text=True),
    "json": ExportFormat("json", "application/json", _json, is_text=True),
    "apkg": ExportFormat("apkg", "application/apkg", _package),
}
