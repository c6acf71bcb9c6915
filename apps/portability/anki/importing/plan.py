"""Everything that an import will write, worked out beforehand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.operations.history import HistoryWriter

from ...outcomes import Skipped
from ..reading.media import MediaFile, PackageMedia
from ..records import Note, NoteType
from .decks import Destination, Destinations


class PlannedNote(NamedTuple):
    note: Note
    checksum: int
    draft: ItemDraft
    files: dict[str, MediaFile]
    item: Item | None
    """The item that it updates, if it is not new."""


class PlannedCard(NamedTuple):
    position: tuple[int, int, int]
    """New cards are learned in this order."""
    uuid: str
    origin: str
    variant: str
    destination: Destination
    flag: int
    with_events: Card | None


@dataclass
class Plan:
    owner: Learner
    media: PackageMedia
    destinations: Destinations
    imported_before: tuple[int, int | None]
    note_types: dict[int, NoteType]
    notes: list[PlannedNote] = field(default_factory=list)
    cards: list[PlannedCard] = field(default_factory=list)
    item_ids: dict[str, int] = field(default_factory=dict)
    """By origin. Those of new items join it as they are saved."""
    renamed_cards: list[Card] = field(default_factory=list)
    flags: dict[int, int] = field(default_factory=dict)
    """By id, for cards that are here already."""
    history: HistoryWriter = field(default_factory=HistoryWriter)
    deck_names: set[str] = field(default_factory=set)
    duplicates: int = 0
    fitting_limit: int | None = None
    skipped: list[Skipped] = field(default_factory=list)
    suspended: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
