"""Putting a plain item's front and back into its note, when they were changed without it."""

import re
from collections.abc import Collection

from apps.content.models import Item

from .note_types import FIELD_SEPARATOR
from .rendering.errors import RenderError
from .rendering.formatting import as_html
from .rendering.notes import Renderer
from .rendering.variants import fields_shown, ordinal_of

# A card that shows one of these can differ from its fields though nobody has edited it.
FROM_ELSEWHERE = re.compile(r"\{\{[^{}]{0,20}(?:Tags|Deck|Subdeck)\}\}")


def with_sides(renderer: Renderer, fields: str, item: Item, variants: Collection[str]) -> str:
    """A side that has changed goes whole into the first of the fields that it was made from."""
    note_type = renderer.note_type
    if note_type.is_cloze or not note_type.templates:
        return fields
    template = note_type.templates[0]
    held = sorted(filter(renderer.has_template, {ordinal_of(each) or 0 for each in variants}))
    try:
        draft = renderer.render(
            fields=fields,
            tags=item.tags,
            decks=dict.fromkeys(held or [0], ""),
            find=lambda name: None,
            origin="",
        ).draft
        if (draft.front, draft.back) == (item.front, item.back):
            return fields
        sides = zip(
            fields_shown(template, note_type),
            (template.question, template.answer),
            (draft.front, draft.back),
            (item.front, item.back),
            strict=True,
        )
    except RenderError:
        return fields
    texts = (fields.split(FIELD_SEPARATOR) + [""] * len(note_type.fields))[: len(note_type.fields)]
    for names, layout, was, now in sides:
        if names and was.split() != now.split() and not FROM_ELSEWHERE.search(layout):
            places = sorted(map(note_type.fields.index, names))
            first = next((place for place in places if texts[place]), places[0])
            for place in places:
                texts[place] = as_html(now.replace(FIELD_SEPARATOR, " ")) if place == first else ""
    return FIELD_SEPARATOR.join(texts)
