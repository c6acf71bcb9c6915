"""An item as the note that Anki would have of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from apps.content.models import Item
from apps.notes.media import MediaFile
from apps.notes.models import Note, StoredNoteType
from apps.notes.note_types import FIELD_SEPARATOR, NoteType
from apps.notes.placing import with_sides
from apps.notes.rendering.notes import Renderer, tags_in
from apps.notes.stock import BASIC

from ..models import Exchange
from . import own_type
from .own_type import OWN_TYPE, as_stock, is_own
from .versions import NoteText


@dataclass(frozen=True)
class OurNote:
    note_type: NoteType
    text: NoteText
    is_own: bool
    """The item's own attributes say it all, and no note of this type is stored."""

    def fits(self, note_type: NoteType) -> bool:
        """False once the item has become another kind, as when a plain card is given a gap."""
        if self.is_own:
            return is_own(note_type)
        return self.note_type.id in (note_type.id, as_stock(note_type).id)


class NoteReader:
    """It keeps the note types that it has met."""

    def __init__(self) -> None:
        self.renderer = cache(lambda pk: Renderer(StoredNoteType.objects.get(pk=pk).note_type))

    def type_of(self, exchange: Exchange) -> NoteType:
        pk = exchange.note_type_id
        return self.renderer(pk).note_type if pk else OWN_TYPE

    def note_of(
        self, item: Item, variants: Collection[str], files: Mapping[str, MediaFile]
    ) -> OurNote:
        note: Note | None = getattr(item, "note", None)
        renderer = self.renderer(note.note_type_id) if note else None
        if note and renderer and renderer.note_type != BASIC:
            fields = note.fields
            if not item.faces:
                fields = with_sides(renderer, fields, item, variants)
            text = text_of(renderer.note_type, fields, item.tags)
            return OurNote(renderer.note_type, text, is_own=False)
        written = note.fields if note and item.faces else ""
        own = own_type.fields_of(item, written, variants, files)
        return OurNote(OWN_TYPE, NoteText(own, tuple(item.tag_list)), is_own=True)


def text_of(note_type: NoteType, fields: str, tags: str) -> NoteText:
    names = _distinct(note_type.fields)
    texts = dict(zip(names, fields.split(FIELD_SEPARATOR) + [""] * len(names), strict=False))
    return NoteText(own_type.unpacked(texts) if _has_own_fields(names) else texts, tags_in(tags))


def joined_fields(note_type: NoteType, text: NoteText) -> str:
    names = _distinct(note_type.fields)
    fields = own_type.packed(text.fields) if _has_own_fields(names) else text.fields
    return FIELD_SEPARATOR.join(fields[name] for name in names)


def new_names(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """For fields that Anki has renamed: a name that has gone, and the new one in its place."""
    pairs = zip(old, new, strict=False)
    return {was: now for was, now in pairs if was not in new and now not in old}


@lru_cache(maxsize=64)
def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    """Some programs give two fields one name, or a field none."""
    if all(names) and len(set(names)) == len(names):
        return names
    return tuple(f"{name} {number}".strip() for number, name in enumerate(names, 1))


def _has_own_fields(names: tuple[str, ...]) -> bool:
    """Also where the learner has added a field to the type."""
    return own_type.WAYS[1] in names and set(OWN_TYPE.fields) <= set(names)
