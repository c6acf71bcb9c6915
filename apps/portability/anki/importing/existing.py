"""What the learner already has of a package's notes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Count, Max, Q

from apps.accounts.locking import wait_for_hold
from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.replay import logs_of
from apps.notes.media import MediaFile, attached_files
from apps.notes.models import Note
from apps.notes.rendering.variants import ordinal_of

from ..records import ORIGIN_PREFIX, OWN_GUID_PREFIX, AnkiNote
from .history import Known


@dataclass
class Existing:
    item: Item
    note: Note | None
    """None for an item that began in Mnemo and has been to Anki and back."""
    cards: dict[int, tuple[Card, Known]] = field(default_factory=dict)
    files: dict[str, MediaFile] = field(default_factory=dict)


def origin_of(note: AnkiNote) -> str:
    return f"{ORIGIN_PREFIX}{note.guid[:150] or note.id}"


def imported_so_far(owner: Learner) -> tuple[int, int | None]:
    """Changes whenever an imported note is added or deleted."""
    notes = Note.objects.filter(note_type__owner=owner, item__bin_entry=None)
    totals = notes.aggregate(Count("id"), Max("id"))
    return totals["id__count"], totals["id__max"]


def existing_notes(owner: Learner, notes: Sequence[AnkiNote]) -> dict[str, Existing]:
    """By origin, for a batch of notes. What another import is still saving may yet be undone."""
    while True:
        found = _read_notes(owner, notes)
        if wait_for_hold(owner.pk, seconds=0):
            return found
        wait_for_hold(owner.pk)


def _read_notes(owner: Learner, notes: Sequence[AnkiNote]) -> dict[str, Existing]:
    origins = {ItemDraft("", "", origin=each).fingerprint: each for each in map(origin_of, notes)}
    own = {uuid: origin_of(note) for note in notes if (uuid := _own_uuid(note))}
    matches = Q(owner=owner, fingerprint__in=origins) | Q(owner=owner, uuid__in=own)
    items = Item.objects.filter(matches, kind=Item.Kind.WORD).select_related("note")
    found = {item.pk: Existing(item, getattr(item, "note", None)) for item in items}
    cards = list(Card.with_bin.filter(item__in=found).prefetch_related("policy"))
    logs = logs_of(cards)
    for card in cards:
        if (ordinal := ordinal_of(card.variant)) is not None:
            found[card.item_id].cards[ordinal] = (card, Known.from_log(logs[card.pk]))
    for item_id, files in attached_files(list(found)).items():
        found[item_id].files = files
    return {own.get(each.item.uuid, each.item.origin): each for each in found.values()}


def _own_uuid(note: AnkiNote) -> UUID | None:
    if note.guid.startswith(OWN_GUID_PREFIX):
        with suppress(ValueError):
            return UUID(note.guid.removeprefix(OWN_GUID_PREFIX))
    return None
