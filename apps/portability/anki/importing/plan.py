"""Everything that an import will write, worked out beforehand."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.operations import ItemRows
from apps.memory.operations.history import History, LaterHistory
from apps.notes.media import MediaFile
from apps.notes.note_types import NoteType

from ...outcomes import Skipped
from ..limits import MEGABYTE
from ..reading.media import PackageMedia
from .decks import Destination, Destinations


class PlannedNote(NamedTuple):
    origin: str
    number: int
    type_id: int
    fields: str
    modified: int
    checksum: int
    files: dict[str, MediaFile]


@dataclass(slots=True)
class PlannedCard:
    position: tuple[int, int, int]
    """New cards are learned in this order, and so must be made in it."""
    origin: str
    variant: str
    destination: Destination
    flag: int
    history: History | None
    hidden_id: int | None = None
    """Set once it has been written ahead, with its history."""


@dataclass
class Part:
    """What a run of notes changes: as much as one step of a transaction can write."""

    notes: list[PlannedNote] = field(default_factory=list)
    new_items: ItemRows = field(default_factory=lambda: ItemRows.of([]))
    updates: dict[int, ItemDraft] = field(default_factory=dict)
    """By item id. The rest is for cards that are here already, by their ids."""
    variants: dict[int, str] = field(default_factory=dict)
    flags: dict[int, int] = field(default_factory=dict)
    histories: list[LaterHistory] = field(default_factory=list)


class Parts:
    """They wait on disk, so that memory does not grow with the package's text and history."""

    def __init__(self) -> None:
        self._spool = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 - `take` closes it
        self.count = 0

    def add(self, part: Part) -> None:
        pickle.dump(part, self._spool)
        self.count += 1

    def take(self) -> Iterator[Part]:
        with self._spool as spool:
            spool.seek(0)
            for _ in range(self.count):
                yield pickle.load(spool)


@dataclass
class Plan:
    owner: Learner
    media: PackageMedia
    destinations: Destinations
    imported_before: tuple[int, int | None]
    note_types: dict[int, NoteType]
    parts: Parts = field(default_factory=Parts)
    cards: list[PlannedCard] = field(default_factory=list)
    files: dict[MediaFile, None] = field(default_factory=dict)
    item_ids: dict[str, int] = field(default_factory=dict)
    """By origin. Those of new items join it as they are saved."""
    hidden_item_ids: list[int] = field(default_factory=list)
    deck_names: set[str] = field(default_factory=set)
    items: int = 0
    updated: int = 0
    reviews: int = 0
    new_files: int = 0
    duplicates: int = 0
    fitting_limit: int | None = None
    skipped: list[Skipped] = field(default_factory=list)
    suspended: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
