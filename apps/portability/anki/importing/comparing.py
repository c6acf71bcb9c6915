"""What a note of a package means for the item that the learner has of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from apps.content.models import Direction, Item
from apps.notes.note_types import NoteType

from ..reading.collection import Collection
from ..records import AnkiNote
from ..syncing import own_type
from ..syncing.merging import TAGS, Clash, ancestry_of, merge
from ..syncing.notes import NoteReader, OurNote, new_names, text_of
from ..syncing.originals import original_of
from ..syncing.versions import NoteText, Version, digest, received, tag_keys
from .existing import Existing

# An export without scheduling leaves these out.
SCHEDULING_TAGS = ("marked", "leech")
MAX_SECONDS_AHEAD = 60


@dataclass(frozen=True)
class Comparison:
    ours: OurNote
    versions: list[Version]
    """To record."""
    merged: NoteText | None = None
    """In the fields of Anki's type. None if the package has no say in the item's text."""
    clashes: list[Clash] = field(default_factory=list)
    is_outdated: bool = False

    @property
    def is_edited(self) -> bool:
        """Whether the item will say anything else."""
        if self.merged is None:
            return False
        before, after = (
            {name: text for name, text in each.fields.items() if text and name not in own_type.WAYS}
            for each in (self.ours.text, self.merged)
        )
        return before != after or tag_keys(self.ours.text.tags) != tag_keys(self.merged.tags)


class Comparer:
    def __init__(self, collection: Collection) -> None:
        self._collection, self.reader = collection, NoteReader()

    def compare(self, existing: Existing, note: AnkiNote, note_type: NoteType) -> Comparison:
        ours = self.reader.note_of(existing.item, existing.variants, existing.files)
        versions = self._versions(existing, note)
        theirs = self._their_text(existing, note, note_type, versions)
        version = theirs.version(note.modified)
        if self._is_outdated(existing, version, versions):
            return Comparison(ours, versions, is_outdated=True)
        exchange = existing.exchange
        last_type = self.reader.type_of(exchange) if exchange else note_type
        is_replaced = not ours.fits(last_type) and bool(exchange or not received(versions))
        renamed = new_names((last_type if is_replaced else ours.note_type).fields, note_type.fields)
        if renamed:
            versions = [_with_names(each, renamed) for each in versions]
        ancestry = ancestry_of(version, versions)
        if last_type.fields != note_type.fields:  # That changes the time of all its notes.
            ancestry = replace(ancestry, seems_undone=False)
        # An export that is dated later may be taken yet.
        after = [version, *(v for v in versions if v.sent_at and v.modified > note.modified)]
        if version == received(versions):
            after = versions

        if is_replaced:
            return Comparison(ours, after, clashes=_unplaced(ours, theirs, ancestry.certain))
        aligned, homeless = _aligned(ours.text, theirs, renamed, ancestry.certain)
        merged, clashes = merge(aligned, theirs, ancestry)
        if _cannot_take(existing, merged, aligned):
            # As if sent with Anki's own time, so that no export replaces what Anki has.
            merged = NoteText(aligned.fields, merged.tags)
            after = [version, merged.version(note.modified, sent_at=note.modified or 1)]
            clashes = _unplaced(ours, replace(theirs, tags=ours.text.tags), ancestry.certain)
        return Comparison(ours, after, merged, clashes + homeless)

    def _versions(self, existing: Existing, note: AnkiNote) -> list[Version]:
        versions, stored = (
            existing.exchange.version_list if existing.exchange else [],
            existing.note,
        )
        if stored and stored.checksum and not (versions and versions[0].fields is not None):
            renderer = self.reader.renderer(stored.note_type_id)
            versions[:1] = [original_of(stored, renderer, existing.variants, existing.files, note)]
        return versions

    def _their_text(
        self, existing: Existing, note: AnkiNote, note_type: NoteType, versions: list[Version]
    ) -> NoteText:
        text, base = text_of(note_type, note.fields, note.tags), received(versions)
        if base and self._collection.may_lack_scheduling:
            present = tag_keys(text.tags)
            absent = (
                t for t in base.tags if t.lower() in SCHEDULING_TAGS and t.lower() not in present
            )
            text = replace(text, tags=(*text.tags, *absent))
        if own_type.is_own(note_type) and not text.fields[own_type.ACCEPTED]:
            text = replace(text, fields=own_type.without_also(text.fields, existing.item))
        return text

    def _is_outdated(self, existing: Existing, theirs: Version, versions: list[Version]) -> bool:
        """Whether a later package has been here, or this is the learner's own export."""
        if self._collection.setup.settings.madeByMnemo and any(
            each.modified == theirs.modified and each.says_the_same(theirs) for each in versions
        ):
            return True
        if (base := received(versions)) is None:
            return False
        packed_at = existing.exchange.packed_at if existing.exchange else 0
        if theirs.modified <= base.modified and self._collection.packed_at < packed_at:
            return True
        # An export's time may have been ahead of Anki's clock, and so of Anki's next edit.
        ahead = base.modified - packed_at // 1000
        return theirs.modified < base.modified - (ahead if 0 < ahead < MAX_SECONDS_AHEAD else 0)


def _with_names(version: Version, renamed: Mapping[str, str]) -> Version:
    if version.fields is None:
        return version
    return version._replace(fields={renamed.get(k, k): text for k, text in version.fields.items()})


def _aligned(
    ours: NoteText, theirs: NoteText, renamed: Mapping[str, str], base: Version | None
) -> tuple[NoteText, list[Clash]]:
    """Our text in their fields, and what was written here in a field that they no longer have."""
    fields = {renamed.get(name, name): text for name, text in ours.fields.items()}
    # These two follow from the cards, and a card that Anki has added is taken as such.
    fields |= {name: theirs.fields.get(name, "") for name in own_type.WAYS if name in fields}
    homeless = [
        Clash(name, text, "")
        for name, text in fields.items()
        if text and name not in theirs.fields and not (base and base.field(name) == digest(text))
    ]
    return NoteText({name: fields.get(name, "") for name in theirs.fields}, ours.tags), homeless


def _cannot_take(existing: Existing, merged: NoteText, ours: NoteText) -> bool:
    """A lesson's items are plain text, and cards that have no note cannot be drawn again."""
    item, changed = (
        existing.item,
        {n for n, text in merged.fields.items() if text != ours.fields[n]},
    )
    if item.kind != Item.Kind.WORD:
        is_formatted = any(own_type.is_formatted(merged.fields[name]) for name in changed)
        is_blank = not (merged.fields.get("Front") and merged.fields.get("Back"))
        is_fixed = existing.is_verse or item.kind == Item.Kind.FACTOR
        return bool(changed) and (is_formatted or is_blank or is_fixed)
    return bool(changed and not existing.note and item.faces.keys() - set(Direction.values))


def _unplaced(ours: OurNote, theirs: NoteText, base: Version | None) -> list[Clash]:
    """What Anki has changed in a note whose text the item cannot take."""
    clashes = [
        Clash(name, ours.text.fields.get(name, ""), text)
        for name, text in theirs.fields.items()
        if name not in own_type.WAYS
        and digest(text) not in (digest(ours.text.fields.get(name, "")), base and base.field(name))
    ]
    if tag_keys(theirs.tags) not in (tag_keys(ours.text.tags), base and tag_keys(base.tags)):
        clashes.append(Clash(TAGS, " ".join(ours.text.tags), " ".join(theirs.tags)))
    return clashes
