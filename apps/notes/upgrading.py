"""Draws again the cards that the first release drew wrongly.

A migration runs this with the models of its time, so it uses none of their methods.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from django.apps.registry import Apps

from apps.content.batches import batches
from apps.content.drafts import ItemDraft

from .media import MediaFile
from .models import NOTE_TYPE
from .rendering.errors import RenderError
from .rendering.notes import Renderer
from .rendering.variants import ordinal_of

NOTES_PER_STEP = 100
# Formulas, code, subscripts, superscripts, and braces inside a gap.
AFFECTED = re.compile(
    r"\\[(\[]|\[\$|<(?:pre|code|su[bp])|white-space|&nbsp;|&#160;|\xa0|\{\{c[\d,]+::[^{}]*+\{", re.I
)


def redraw_notes(registry: Apps, **owned: int) -> Iterator[dict[int, ItemDraft]]:
    """Yields, a step at a time, what each item said before it was changed, by its id.

    `owned` is `owner=…` for one learner, or nothing for all.
    """
    note_types = registry.get_model("notes.StoredNoteType")._base_manager.filter(**owned)
    notes = registry.get_model("notes.Note")._base_manager.filter(note_type__in=note_types)

    @cache
    def renderer(type_id: int) -> Renderer:
        return Renderer(NOTE_TYPE.validate_python(note_types.get(pk=type_id).definition))

    affected_types = {
        pk
        for pk, definition in note_types.values_list("id", "definition").iterator()
        if AFFECTED.search(str(definition))
    }
    rows = notes.values_list("id", "note_type", "fields").iterator()
    ids = [pk for pk, type_id, text in rows if type_id in affected_types or AFFECTED.search(text)]
    for batch in batches(ids, NOTES_PER_STEP):
        found = list(notes.filter(id__in=batch).select_related("item"))
        item_ids = [note.item_id for note in found]
        cards = _by_item(registry, "memory.Card", item_ids, "variant")
        decks = _by_item(registry, "content.DeckItem", item_ids, "deck__name")
        files = _by_item(
            registry, "content.Attachment", item_ids, "name", "media__digest", "media__content_type"
        )
        changed = {}
        for note in found:
            item, old = note.item, _draft_of(note.item)
            new = _redrawn(
                old,
                renderer(note.note_type_id),
                note.fields,
                variants=list(old.faces) or [variant for (variant,) in cards[item.pk]],
                deck=next((name for (name,) in decks[item.pk] if name), ""),
                files={name: MediaFile(*file) for name, *file in files[item.pk]},
            )
            if new != old:
                changed[item.pk] = old
                type(item)._base_manager.filter(pk=item.pk).update(
                    front=new.front,
                    back=new.back,
                    faces=new.faces,
                    search_text=new.search_text,
                    fingerprint=new.fingerprint,
                )
        yield changed


def _redrawn(
    old: ItemDraft,
    renderer: Renderer,
    fields: str,
    *,
    variants: list[str],
    deck: str,
    files: dict[str, MediaFile],
) -> ItemDraft:
    held = {ordinal_of(variant) or 0 for variant in variants} or {0}
    ordinals = sorted(filter(renderer.has_template, held))
    if not ordinals:
        return old
    try:
        rendered = renderer.render(
            fields=fields,
            tags=" ".join(old.tags),
            decks=dict.fromkeys(ordinals, deck),
            find=files.get,
            origin=old.origin,
        )
    except RenderError:
        return old
    new = rendered.draft
    if not old.faces and _words(new) != _words(old):  # It has been edited as a plain item.
        return old
    faulty = set(map(renderer.variant, rendered.problems))
    faces = old.faces | {name: face for name, face in new.faces.items() if name not in faulty}
    for variant, face in old.faces.items():
        if "accepted" in face:
            faces[variant]["accepted"] = face["accepted"]
    if ordinals[0] in rendered.problems:
        return replace(old, faces=faces)
    return replace(old, front=new.front, back=new.back, faces=faces)


def _words(draft: ItemDraft) -> tuple[list[str], list[str]]:
    return draft.front.split(), draft.back.split()


def _draft_of(item: Any) -> ItemDraft:
    """With all that its search text and fingerprint are made of."""
    texts = ("front", "back", "reading", "notes", "hooks", "origin")
    return ItemDraft(
        **{name: getattr(item, name) for name in texts},
        accepted=tuple(item.accepted),
        accepted_fronts=tuple(item.accepted_fronts),
        tags=tuple(item.tags.split()),
        faces=item.faces,
    )


def _by_item(
    registry: Apps, label: str, item_ids: list[int], *names: str
) -> dict[int, list[list[Any]]]:
    rows = registry.get_model(label)._base_manager.filter(item__in=item_ids).order_by("id")
    found = defaultdict(list)
    for item_id, *values in rows.values_list("item", *names):
        found[item_id].append(values)
    return found
