"""Items as notes that Anki will take: each in the type that Anki has it in, and with a `mod` that
is later than the one that Anki was last seen to have, but earlier than any edit made there since.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PureWindowsPath
from typing import NamedTuple
from uuid import UUID

from apps.accounts.models import Learner
from apps.content.models import Direction, Item
from apps.memory.models import Card
from apps.notes.media import MediaFile
from apps.notes.note_types import FIELD_SEPARATOR, NoteType
from apps.notes.rendering.variants import ordinal_of

from ..models import Exchange
from ..records import ORIGIN_PREFIX, OWN_GUID_PREFIX
from ..syncing.gaps import with_braces_apart
from ..syncing.notes import NoteReader, OurNote, joined_fields
from ..syncing.originals import original_of
from ..syncing.own_type import OWN_TYPE
from ..syncing.versions import Version
from ..type_options import TypeOptions
from .sending import Sendings

HEAD_START_SECONDS = 60
"""A note's first `mod` is at least this long ago, to leave room for those that follow it."""


class OutgoingNote(NamedTuple):
    guid: str
    note_type_id: int
    modified: int
    fields: str
    cards: list[Card]


class NoteWriter:
    """Gathers the note types and files that its notes use, and what is to be recorded of them."""

    def __init__(self, owner: Learner, now: datetime) -> None:
        self._now, self._reader = int(now.timestamp()), NoteReader()
        self._types = _types_for_anki(owner)
        self.sendings = Sendings(owner)
        self.note_types: dict[int, NoteType] = {}
        self.files: dict[str, UUID] = {}

    def note_for(
        self,
        item: Item,
        cards: Mapping[Card, bool],
        exchanges: Sequence[Exchange],
        files: Mapping[str, MediaFile],
        *,
        has_twin: bool,
    ) -> OutgoingNote | None:
        """`cards` says of each whether it is in use. A twin has the item's own guid."""
        held = {ordinal for exchange in exchanges for ordinal in map(int, exchange.cards)}
        going = [card for card, used in cards.items() if used or ordinal_of(card.variant) in held]
        ours = self._reader.note_of(item, [card.variant for card in going], files)
        if not ours.is_own:
            going = [card for card in cards if self._has_place(item, ours, card, held)]
        if not going:
            return None
        exchange = next((each for each in exchanges if ours.fits(self._reader.type_of(each))), None)
        if exchange is None:
            guid = _guid_of(item, ours, is_first=not (exchanges or has_twin))
            exchange = self._first_exchange(item, ours, guid, cards, files)
        versions = exchange.version_list
        version = ours.text.version(self._next_time(item, versions), self._now)
        is_news = not (versions and version.says_the_same(versions[-1]))
        self.sendings.add(exchange, version if is_news else None, going)

        note_type = self._types[exchange.note_type_id]
        self.note_types[note_type.id] = note_type
        names = {name: self._file_name(name, file.digest) for name, file in files.items()}
        texts = _renamed(joined_fields(ours.note_type, ours.text), names).split(FIELD_SEPARATOR)
        fields = FIELD_SEPARATOR.join(
            map(with_braces_apart, texts) if note_type.is_cloze else texts
        )
        modified = (version if is_news else versions[-1]).modified
        return OutgoingNote(exchange.guid, note_type.id, modified, fields, going)

    def _has_place(self, item: Item, ours: OurNote, card: Card, held: set[int]) -> bool:
        """A reverse card that was added here has none in a note that asks one way only."""
        renderer, ordinal = self._reader.renderer(item.note.note_type_id), ordinal_of(card.variant)
        if card.variant != Direction.REVERSE or card.variant in item.faces or ordinal in held:
            return True
        fields = joined_fields(ours.note_type, ours.text)
        drawn = renderer.render(
            fields=fields, tags="", decks={1: ""}, find=lambda _: None, origin=""
        )
        return renderer.two_sided and not drawn.problems

    def _first_exchange(
        self,
        item: Item,
        ours: OurNote,
        guid: str,
        cards: Mapping[Card, bool],
        files: Mapping[str, MediaFile],
    ) -> Exchange:
        exchange = Exchange(
            owner_id=item.owner_id, guid=guid, item_id=item.pk, versions=[], cards={}
        )
        if not ours.is_own:
            exchange.note_type_id = item.note.note_type_id
            if item.note.checksum and item.origin == ORIGIN_PREFIX + guid:
                renderer = self._reader.renderer(item.note.note_type_id)
                variants = [card.variant for card in cards]
                exchange.versions = [original_of(item.note, renderer, variants, files)]
        return exchange

    def _next_time(self, item: Item, versions: Sequence[Version]) -> int:
        if versions:
            return max(version.modified for version in versions) + 1
        return min(int(item.created_at.timestamp()), self._now - HEAD_START_SECONDS)

    def _file_name(self, name: str, digest: UUID) -> str:
        """Anki keeps all files in one folder, so two that differ cannot share a name."""
        bare = PureWindowsPath(name).name
        if bare != name or self.files.get(name, digest) != digest:
            name = f"{digest.hex[:12]}-{bare}"
        self.files[name] = digest
        return name


def exchanges_of(owner: Learner, items: Collection[Item]) -> dict[int, tuple[list[Exchange], bool]]:
    """By item id, and whether it has a twin, as one restored beside a new import of it has."""
    found: dict[int, list[Exchange]] = {item.pk: [] for item in items}
    for exchange in Exchange.objects.filter(item__in=list(found)).order_by("id"):
        found[exchange.item_id].append(exchange)
    guids = {item.pk: _first_guid(item) for item in items if not found[item.pk]}
    rows = Exchange.objects.filter(owner=owner, guid__in=list(guids.values()))
    taken = set(rows.values_list("guid", flat=True))
    return {pk: (exchanges, guids.get(pk) in taken) for pk, exchanges in found.items()}


def _guid_of(item: Item, ours: OurNote, *, is_first: bool) -> str:
    return (
        _first_guid(item) if is_first else f"{OWN_GUID_PREFIX}{item.uuid.hex}-{ours.note_type.id}"
    )


def _first_guid(item: Item) -> str:
    if item.origin.startswith(ORIGIN_PREFIX):
        return item.origin.removeprefix(ORIGIN_PREFIX)
    return f"{OWN_GUID_PREFIX}{item.uuid.hex}"


def _types_for_anki(owner: Learner) -> dict[int | None, NoteType]:
    """By stored id. Versions of a type leave as the latest, unless their fields or cards differ."""
    stored = {row.pk: row.note_type for row in owner.note_types.order_by("-id")}
    latest_first = sorted(stored, key=lambda pk: -TypeOptions.of(stored[pk].options).mod)
    types: dict[int | None, NoteType] = {}
    by_id: dict[int, NoteType] = {}
    for pk, note_type in [*((pk, stored[pk]) for pk in latest_first), (None, OWN_TYPE)]:
        while _shape(by_id.setdefault(note_type.id, note_type)) != _shape(note_type):
            note_type = replace(note_type, id=note_type.id + 1)
        types[pk] = by_id[note_type.id]
    return types


def _shape(note_type: NoteType) -> tuple[object, ...]:
    return note_type.is_cloze, note_type.fields, [each.name for each in note_type.templates]


def _renamed(fields: str, names: Mapping[str, str]) -> str:
    for old, new in names.items():
        for written in ('"{}"', "'{}'", ":{}]"):
            fields = fields.replace(written.format(old), written.format(new))
    return fields
