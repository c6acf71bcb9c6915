"""Adding a note of any type by its fields. It gets the cards that it would in an import."""

from dataclasses import replace
from datetime import datetime
from uuid import uuid4

from django.db import transaction

from apps.content.models import Deck, Direction, Item
from apps.content.operations import append_entries
from apps.memory.operations.cards import create_cards, offers_to_review
from apps.memory.queries import policy_of

from .editing import Edit
from .limits import MAX_GAPS
from .masks import check_masks
from .media import attach_files
from .models import Note
from .operations import apply, store_note_type
from .rendering.errors import RenderError
from .rendering.formatting import FindMedia
from .rendering.notes import Rendered, Renderer
from .sources import Source, draw
from .stock import BASIC, STOCK_TYPES

ORIGIN_PREFIX = "added:"


def plan_new_note(*, deck: Deck, source: Source, tags: str, find: FindMedia) -> Edit:
    """A file that is not found is shown as missing. Raises `RenderError`."""
    check_masks(source, old=Source(BASIC, ("", "", "")))
    ordinals, drawn = _drawn(source, tags, deck.name, find)
    variants = list(map(Renderer(source.note_type).variant, ordinals))
    if variants == [Direction.FORWARD]:
        variants = [deck.directions[0].value]
    item = Item(
        owner=deck.owner, front_language=deck.front_language, back_language=deck.back_language
    )
    is_plain = source.note_type == BASIC and not drawn.draft.faces
    return Edit(item, source, drawn.draft, drawn.files, variants, is_plain)


@transaction.atomic
def add_new_note(*, edit: Edit, deck: Deck, now: datetime) -> Item:
    """Always makes an item, though another has the same words. Call it under the owner's lock."""
    item = edit.item
    twins = deck.owner.items.filter(kind=Item.Kind.WORD, fingerprint=edit.draft.fingerprint)
    if edit.source.note_type not in STOCK_TYPES or twins.exists():
        edit = replace(edit, draft=replace(edit.draft, origin=f"{ORIGIN_PREFIX}{uuid4().hex}"))
    apply(edit)
    item.created_at = now
    item.save()
    if not edit.is_plain:
        stored, fields = store_note_type(deck.owner, edit.source.note_type), edit.source.fields
        Note.objects.create(item=item, note_type=stored, fields=fields, modified=0, checksum=0)
    attach_files(item, edit.files)
    append_entries(deck=deck, item_ids=[item.pk])
    if deck.unasked_directions.intersection(edit.variants):
        # Not through `save_deck`, which would give a second card to every other note too.
        deck.asks = Deck.Asks.BOTH
        deck.save(update_fields=["asks"])
    create_cards(
        policy=policy_of(deck),
        wanted=[(item.pk, variant) for variant in edit.variants],
        review_deck=deck if offers_to_review(deck) else None,
    )
    return item


def _drawn(source: Source, tags: str, deck: str, find: FindMedia) -> tuple[list[int], Rendered]:
    """As in Anki, a template whose question comes out blank makes no card."""

    def with_cards(ordinals: list[int]) -> Rendered:
        return draw(source, tags=tags, decks=dict.fromkeys(ordinals, deck), find=find, origin="")

    note_type = source.note_type
    wanted = sorted(source.gap_ordinals if note_type.is_cloze else range(len(note_type.templates)))
    if not wanted:
        raise RenderError("It needs a gap, written as {{c1::this}}.")
    if len(source.gap_ordinals) > MAX_GAPS:
        raise RenderError(f"There is room for {MAX_GAPS} differently numbered gaps.")
    drawn = with_cards(wanted)
    ordinals = [ordinal for ordinal in wanted if ordinal not in drawn.problems]
    if not ordinals and drawn.missing:
        raise RenderError("Its question is only a picture or sound that has not been stored.")
    if not ordinals:
        raise RenderError(next(iter(drawn.problems.values())))
    return ordinals, with_cards(ordinals) if drawn.problems else drawn
