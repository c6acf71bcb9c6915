"""What the learner already has of a package's notes."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, Max, OuterRef, Q

from apps.accounts.locking import wait_for_hold
from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.content.models.bin import IMPORT_KIND
from apps.lessons.models import Form
from apps.memory.events import Kind
from apps.memory.models import Card, ReviewEvent
from apps.memory.replay import logs_of
from apps.notes.media import MediaFile, attached_files
from apps.notes.models import Note
from apps.notes.rendering.variants import ordinal_of

from ..models import DeletedNote, Exchange
from ..records import ORIGIN_PREFIX, OWN_GUID_PREFIX
from .history import Known


@dataclass
class Existing:
    item: Item
    exchange: Exchange | None
    """None if it was last traded before exchanges were recorded."""
    is_verse: bool
    """It must stay the line of the poem that it cites."""
    cards: dict[int, tuple[Card, Known]] = field(default_factory=dict)
    files: dict[str, MediaFile] = field(default_factory=dict)

    @property
    def note(self) -> Note | None:
        return getattr(self.item, "note", None)

    @property
    def variants(self) -> list[str]:
        return [card.variant for card, _ in self.cards.values() if not card.bin_entry_id]


class Found(NamedTuple):
    """Of a batch of guids."""

    item_ids: dict[str, int]
    exchanges: dict[str, Exchange]
    deleted: set[str]


def imported_so_far(owner: Learner) -> tuple[object, ...]:
    """Changes whenever a note is imported, or an imported one deleted."""
    notes = Note.objects.filter(note_type__owner=owner, item__bin_entry=None)
    exchanges = Exchange.objects.filter(owner=owner).exclude(packed_at=0)
    totals = (rows.aggregate(Count("id"), Max("id")) for rows in (notes, exchanges))
    return tuple(totals)


def knows_notes(owner: Learner) -> bool:
    """Whether any note of a package could have been here before."""
    return (
        Item.with_bin.filter(owner=owner).exists()
        or DeletedNote.objects.filter(owner=owner).exists()
    )


def has_moved_in(owner: Learner) -> bool:
    """Whether a card that the learner has came with a schedule from Anki."""
    imported = ReviewEvent.objects.filter(card=OuterRef("pk"), kind=Kind.IMPORT.value)
    cards = Card.objects.filter(owner=owner, sequence__gt=0, item__origin__startswith=ORIGIN_PREFIX)
    return cards.filter(Exists(imported)).exists()


def find_notes(owner: Learner, guids: Collection[str]) -> Found:
    item_ids, exchanges, deleted = {}, {}, set()
    rows = Exchange.objects.filter(owner=owner, guid__in=guids)
    binned = set(rows.exclude(item__bin_entry=None).values_list("guid", flat=True))
    for exchange in rows:
        if exchange.guid not in binned:
            item_ids[exchange.guid], exchanges[exchange.guid] = exchange.item_id, exchange
    if rest := [guid for guid in guids if guid not in item_ids]:
        marked = DeletedNote.objects.filter(owner=owner, guid__in=rest)
        deleted = binned.union(marked.values_list("guid", flat=True))
        for guid, item_id, is_binned in _without_exchange(owner, rest):
            if is_binned:
                deleted.add(guid)
            else:
                item_ids[guid] = item_id
    return Found(item_ids, exchanges, deleted - item_ids.keys())


def _without_exchange(owner: Learner, guids: list[str]) -> list[tuple[str, int, bool]]:
    """By the origin of an item that came from Anki, or the UUID of one that went there."""
    origins = {ORIGIN_PREFIX + guid: guid for guid in guids}
    fingerprints = [ItemDraft("", "", origin=origin).fingerprint for origin in origins]
    own = {uuid: guid for guid in guids if (uuid := _own_uuid(guid))}
    matches = Q(owner=owner, fingerprint__in=fingerprints) | Q(owner=owner, uuid__in=own)
    rows = Item.with_bin.filter(matches).values_list("id", "uuid", "origin", "bin_entry__kind")
    return [
        (guid, item_id, bin_kind is not None)
        for item_id, uuid, origin, bin_kind in rows
        if bin_kind != IMPORT_KIND and (guid := own.get(uuid) or origins.get(origin))
    ]


def _own_uuid(guid: str) -> UUID | None:
    if guid.startswith(OWN_GUID_PREFIX):
        with suppress(ValueError):
            return UUID(guid.removeprefix(OWN_GUID_PREFIX))
    return None


def existing_notes(
    owner: Learner, guids: Collection[str], is_unchanged: Callable[[Exchange], bool]
) -> tuple[dict[str, Existing], set[str], set[str]]:
    """Those to compare by guid, and the guids of the unchanged and of the deleted.

    What another import is still saving may yet be undone.
    """
    while True:
        found = find_notes(owner, guids)
        unchanged = {guid for guid, exchange in found.exchanges.items() if is_unchanged(exchange)}
        wanted = {guid: pk for guid, pk in found.item_ids.items() if guid not in unchanged}
        existing = read_items(wanted, found.exchanges)
        if wait_for_hold(owner.pk, seconds=0):
            return existing, unchanged, found.deleted
        wait_for_hold(owner.pk)


def read_items(
    item_ids: Mapping[str, int], exchanges: Mapping[str, Exchange]
) -> dict[str, Existing]:
    items = Item.objects.select_related("note").in_bulk(item_ids.values())
    tidbits = [pk for pk, item in items.items() if item.kind == Item.Kind.TIDBIT]
    poems = Item.objects.filter(id__in=tidbits, decks__lesson__form=Form.POEM)
    verses = set(poems.values_list("id", flat=True))
    cards = list(
        Card.with_bin.filter(item__in=list(items)).order_by("id").prefetch_related("policy")
    )
    logs, files = logs_of(cards), attached_files(list(items))
    by_item: dict[int, dict[int, tuple[Card, Known]]] = {pk: {} for pk in items}
    for card in cards:
        ordinal, held = ordinal_of(card.variant), by_item[card.item_id]
        if ordinal is not None and not (card.bin_entry_id and ordinal in held):
            held[ordinal] = (card, Known.from_log(logs[card.pk]))
    return {
        guid: Existing(items[pk], exchanges.get(guid), pk in verses, by_item[pk], files.get(pk, {}))
        for guid, pk in item_ids.items()
        if pk in items
    }
