"""Everything that an import will write, worked out beforehand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.content.operations import ItemRows
from apps.memory.operations.history import History, LaterHistory
from apps.notes.media import MediaFile
from apps.notes.note_types import NoteType, checksum

from ...outcomes import Skipped
from ..reading.media import PackageMedia
from ..spool import Spool
from .changes import Changes
from .decks import Destination, Destinations


class PlannedNote(NamedTuple):
    guid: str
    number: int
    note_type: NoteType | None
    """None if the item says it all."""
    fields: str
    modified: int
    checksum: int
    files: dict[str, MediaFile]


class PlannedExchange(NamedTuple):
    guid: str
    type_id: int
    versions: str
    cards: str
    """Both as JSON."""


class Update(NamedTuple):
    item_id: int
    draft: ItemDraft | None
    """None if its cards stay as they are."""
    values: Mapping[str, object]
    """Further attributes of the item."""
    as_read: int

    @classmethod
    def of(cls, item: Item, draft: ItemDraft | None, values: Mapping[str, object]) -> "Update":
        return cls(item.pk, draft, values, _checksum_of(item, values))

    def is_overtaken(self, item: Item) -> bool:
        """Whether the learner has changed what this would replace, since it was read."""
        return _checksum_of(item, self.values) != self.as_read


def _checksum_of(item: Item, also: Iterable[str]) -> int:
    texts = [getattr(item, name) for name in ("front", "back", "notes", "tags", *also)]
    return checksum((texts, item.note.fields if hasattr(item, "note") else ""))


@dataclass(slots=True)
class PlannedCard:
    position: tuple[int, int, int]
    """New cards are learned in this order, and so must be made in it."""
    guid: str
    variant: str
    destination: Destination
    flag: int
    is_buried: bool
    history: History | None
    hidden_id: int | None = None
    """Set once it has been written ahead, with its history."""


@dataclass
class Part:
    """What a run of notes changes: as much as one step of a transaction can write."""

    notes: list[PlannedNote] = field(default_factory=list)
    exchanges: list[PlannedExchange] = field(default_factory=list)
    new_items: ItemRows = field(default_factory=lambda: ItemRows.of([]))
    new_guids: list[str] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    clashes: list[tuple[int, str, str, str]] = field(default_factory=list)
    """Each after its item's id. The rest is for cards that are here already, by their ids."""
    variants: dict[int, str] = field(default_factory=dict)
    flags: dict[int, tuple[int, int]] = field(default_factory=dict)
    """As it was read, and as it is to be."""
    buried: list[int] = field(default_factory=list)
    restored: list[int] = field(default_factory=list)
    histories: list[LaterHistory] = field(default_factory=list)


@dataclass
class Plan:
    owner: Learner
    media: PackageMedia
    destinations: Destinations
    imported_before: object
    packed_at: int
    knows_notes: bool
    has_moved_in: bool
    note_types: dict[int, NoteType] = field(default_factory=dict)
    """Those in use, by Anki's id."""
    parts: Spool[Part] = field(default_factory=Spool)
    cards: list[PlannedCard] = field(default_factory=list)
    files: dict[MediaFile, None] = field(default_factory=dict)
    item_ids: dict[str, int] = field(default_factory=dict)
    """By guid. Those of new items join it as they are saved."""
    hidden_item_ids: list[int] = field(default_factory=list)
    changes: Changes = field(default_factory=Changes)
    items: int = 0
    reviews: int = 0
    new_files: int = 0
    duplicates: int = 0
    fitting_limit: int | None = None
    skipped: list[Skipped] = field(default_factory=list)
    suspended: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
