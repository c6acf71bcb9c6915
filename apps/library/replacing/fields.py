"""The fields of an item that find and replace can reach, and writing them back."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

from apps.accounts.models import Learner
from apps.content.limits import MAX_ACCEPTED_LENGTH, MAX_READING_LENGTH, MAX_TEXT_LENGTH
from apps.content.models import Item
from apps.notes.editing import plan_edit
from apps.notes.limits import MAX_SIDE_LENGTH, MAX_WRITTEN_LENGTH
from apps.notes.masks import mask_fields
from apps.notes.note_types import NoteType
from apps.notes.operations import edit_note
from apps.notes.rendering import cloze
from apps.notes.rendering.errors import RenderError
from apps.notes.rendering.formatting import plain_text
from apps.notes.sources import Source, source_of
from apps.notes.stock import BASIC, STOCK_TYPES

SHOWN_FIELD = re.compile(r"\{\{(?:[^{}]*:)?([^{}:#^/]+)\}\}")
ANSWER_LISTS = ("accepted", "accepted_fronts", "choices")
OTHER_ANSWERS = "Other answers"
COMMON_NAMES = ("Front", "Back", "Extra", "Reading", OTHER_ANSWERS)
TOO_LONG = "It would be too long."
BREAKS = "It would change its gaps, media or formatting."


class Unfit(Exception):
    """Why an item cannot take a replacement, as a sentence."""


@dataclass(frozen=True)
class Field:
    key: str
    """A column of the item, or the position of a field in its note."""
    label: str
    max_length: int
    side: str = ""
    """“Front”, “Back” or “Extra”, if that is another name for it."""
    has_gaps: bool = False

    @property
    def is_html(self) -> bool:
        return self.key.isdigit()

    def is_called(self, name: str) -> bool:
        """No name means every field."""
        return name.casefold() in ("", self.label.casefold(), self.side.casefold())


BESIDE_THE_SIDES = (
    Field("reading", "Reading", MAX_READING_LENGTH),
    *(Field(key, OTHER_ANSWERS, MAX_TEXT_LENGTH * 3) for key in ANSWER_LISTS),
)
PLAIN_FIELDS = (
    Field("front", "Front", MAX_TEXT_LENGTH),
    Field("back", "Back", MAX_TEXT_LENGTH),
    Field("notes", "Extra", MAX_TEXT_LENGTH),
    *BESIDE_THE_SIDES,
)


@lru_cache(maxsize=256)
def fields_of(note_type: NoteType | None) -> tuple[Field, ...]:
    """Those of a plain item, if it has no type. Masks are figures, and are left out."""
    if note_type is None:
        return PLAIN_FIELDS
    is_stock = note_type in STOCK_TYPES
    limit = MAX_WRITTEN_LENGTH if is_stock else MAX_SIDE_LENGTH
    own = (
        Field(str(place), name, limit, _side_of(name, note_type), note_type.is_cloze)
        for place, name in enumerate(note_type.fields)
        if place not in (mask_fields(note_type) or ())
    )
    notes = () if is_stock else (Field("notes", "Your notes", MAX_TEXT_LENGTH, "Extra"),)
    return (*own, *notes, *BESIDE_THE_SIDES)


def _side_of(name: str, note_type: NoteType) -> str:
    """Where the first card shows it, unless the type has a field of that name itself."""
    if not note_type.templates:
        return ""
    first, taken = note_type.templates[0], [each.casefold() for each in note_type.fields]
    for side, template in (("Front", first.question), ("Back", first.answer)):
        if name in map(str.strip, SHOWN_FIELD.findall(template)):
            return "" if side.casefold() in taken else side
    return ""


def field_names(learner: Learner) -> list[str]:
    """The common ones first, and then those of the learner's note types."""
    types = (stored.note_type for stored in learner.note_types.all())
    labels = sorted({field.label for each in types for field in fields_of(each)}, key=str.casefold)
    names: dict[str, str] = {}
    for name in (*COMMON_NAMES, *labels):
        names.setdefault(name.casefold(), name)
    return list(names.values())


def note_of(item: Item) -> Source | None:
    """None if the item's own columns say it all."""
    source = source_of(item)
    return None if source.note_type == BASIC and not item.faces else source


def texts_of(item: Any, source: Source | None) -> Iterator[tuple[Field, str]]:
    """From anything that has an item's columns. A list of answers has one to a line."""
    for field in fields_of(source.note_type if source else None):
        if source and field.is_html:
            yield field, source.texts[int(field.key)]
        else:
            value = getattr(item, field.key)
            yield field, "\n".join(value) if field.key in ANSWER_LISTS else value


def plan_writing(
    item: Item, source: Source | None, texts: Mapping[str, str], now: datetime
) -> Callable[[], object]:
    """Gives the item those texts by key, and returns what saves it. Raises `Unfit`."""
    for key, text in texts.items():
        if not key.isdigit():
            _set_column(item, key, text)
    if source is None or not any(key.isdigit() for key in texts):
        return item.save
    if not hasattr(item, "note"):
        raise Unfit(BREAKS)
    new = tuple(texts.get(str(place), text) for place, text in enumerate(source.texts))
    try:
        edit = plan_edit(item=item, old=source, source=replace(source, texts=new))
        has_same_gaps = _gaps_in(source) == _gaps_in(edit.source)
    except RenderError as error:
        raise Unfit(str(error)) from error
    if edit.lost or edit.broken or edit.is_plain or not has_same_gaps:
        raise Unfit(BREAKS)
    for key in texts.keys() & {"0", "1", "2"} if source.sides else ():
        if len(plain_text(texts[key])) > MAX_TEXT_LENGTH:
            raise Unfit(TOO_LONG)
    return partial(edit_note, edit=edit, now=now)


def _set_column(item: Item, key: str, text: str) -> None:
    if key in ("front", "back") and not text.strip():
        raise Unfit(f"Its {key} would be empty.")
    if key not in ANSWER_LISTS:
        setattr(item, key, text)
        return
    answers = text.split("\n") if text else []
    if any(len(answer) > MAX_ACCEPTED_LENGTH for answer in answers):
        raise Unfit(TOO_LONG)
    setattr(item, key, answers)


def _gaps_in(source: Source) -> list[tuple[list[int], bool]]:
    """The numbers of each gap, and whether it hides anything."""
    texts = source.texts if source.note_type.is_cloze or source.sides else ()
    gaps = (gap for text in texts for gap in cloze.gaps_in(cloze.parse(text)))
    return [(gap.numbers, any(str(part).strip() for part in gap.parts)) for gap in gaps]
