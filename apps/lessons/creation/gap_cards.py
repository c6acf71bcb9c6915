"""Tidbits as cards in an ordinary deck, each with its citation."""

from datetime import datetime

from apps.content.drafts import ItemDraft
from apps.content.models import Citation, Deck, Item
from apps.content.operations import find_or_create_items
from apps.notes.drafts import with_gaps
from apps.notes.operations import write_notes

from ..exercises.gaps import occurrences
from .sections import headings_above
from .values import LessonContent, Provenance, TidbitDraft
from .writing import write_citations, write_source


def write_gap_cards(
    *, deck: Deck, name: str, content: LessonContent, provenance: Provenance, now: datetime
) -> int:
    """Returns how many the deck did not have. Call it under the owner's lock."""
    content.check()
    drafts = [
        gap_card(tidbit.concept, tidbit.definition, _notes(tidbit, name, heading))
        for tidbit, heading in zip(content.tidbits, headings_above(content), strict=True)
    ]
    item_ids = find_or_create_items(
        owner=deck.owner,
        drafts=drafts,
        kind=Item.Kind.WORD,
        languages=(content.language, content.language),
        now=now,
    )
    added = write_notes(deck=deck, drafts=drafts, item_ids=item_ids)
    cited = set(Citation.objects.filter(item__in=item_ids).values_list("item", flat=True))
    tidbits = zip(item_ids, content.tidbits, strict=True)
    if content.text and (uncited := {pk: each for pk, each in tidbits if pk not in cited}):
        write_citations(write_source(deck.owner, content.text, provenance, now), uncited)
    return added.items


def _notes(tidbit: TidbitDraft, *place: str) -> str:
    return f"{tidbit.notes}\n{' › '.join(filter(None, place))}".strip()


def gap_card(concept: str, text: str, notes: str = "") -> ItemDraft:
    """It is plain if the concept is not in its definition, or some text would read as a gap."""
    places = occurrences(concept, text)
    if not places or "{{" in text + notes or not {"}", ":"}.isdisjoint(concept):
        return ItemDraft(front=concept, back=text, notes=notes)
    for start, end in reversed(places):
        text = f"{text[:start]}{{{{c1::{text[start:end]}}}}}{text[end:]}"
    return with_gaps(ItemDraft(front=text, back="", notes=notes))
