"""The actions that only read. A note's id is its item's `number`, and a card's is its row's."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Prefetch

from apps.accounts.models import Learner
from apps.content.models import Deck, Item
from apps.content.queries import word_decks
from apps.library.queries import words_of
from apps.memory.models import Card
from apps.memory.sides import Side, sides_of
from apps.notes.rendering.formatting import as_html
from apps.notes.rendering.variants import ordinal_of
from apps.notes.sources import source_of
from apps.search.queries import SearchError, find_cards, find_items

from ..errors import InvalidInput
from ..note_types import NamedType, NoteTypes
from ..reading import shortened
from .params import CardIds, ModelName, NoteIds, Params, Query

Found = TypeVar("Found")

# Anki's numbers for a card's type and queue.
NEW, REVIEW, SUSPENDED, BURIED = 0, 2, -1, -3


def deck_names(learner: Learner, params: Params, now: datetime) -> list[str]:
    return list(dict.fromkeys(word_decks(learner).values_list("name", flat=True)))


def model_names(learner: Learner, params: Params, now: datetime) -> list[str]:
    return list(NoteTypes(learner).by_name)


def model_field_names(learner: Learner, params: ModelName, now: datetime) -> list[str]:
    return list(model_named(NoteTypes(learner), params.model_name).fields)


def model_named(types: NoteTypes, name: str) -> NamedType:
    if (named := types.named(name)) is None:
        raise InvalidInput(f"model was not found: {shortened(name)}")
    return named


def find_note_ids(learner: Learner, params: Query, now: datetime) -> list[int]:
    items = _search(find_items, learner, params.query, now).filter(kind=Item.Kind.WORD)
    return sorted(items.values_list("number", flat=True))


def find_card_ids(learner: Learner, params: Query, now: datetime) -> list[int]:
    cards = _search(find_cards, learner, params.query, now).filter(item__kind=Item.Kind.WORD)
    return sorted(cards.values_list("id", flat=True))


def notes_info(learner: Learner, params: NoteIds, now: datetime) -> list[dict[str, Any]]:
    items = words_of(learner).filter(number__in=params.notes).select_related("note__note_type")
    cards = Prefetch("cards", Card.objects.only("item").order_by("id"))
    types = NoteTypes(learner)
    found = {
        item.number: {
            "noteId": item.number,
            **_type_and_fields(item, types),
            "tags": item.tag_list,
            "mod": int(item.edited_at.timestamp()),
            "cards": [card.pk for card in item.cards.all()],
        }
        for item in items.prefetch_related(cards)
    }
    return [found.get(number, {}) for number in params.notes]


def cards_info(learner: Learner, params: CardIds, now: datetime) -> list[dict[str, Any]]:
    cards = learner.cards.filter(id__in=params.cards, item__kind=Item.Kind.WORD)
    decks = Prefetch("item__decks", Deck.objects.only("name").order_by("id"))
    cards = cards.select_related("item__note__note_type", "review_deck").prefetch_related(decks)
    types, day = NoteTypes(learner), learner.study_day(now)
    found = {card.pk: _card_info(card, types, day) for card in cards}
    return [found.get(card_id, {}) for card_id in params.cards]


def _search(
    find: Callable[[Learner, str, datetime], Found], learner: Learner, query: str, now: datetime
) -> Found:
    try:
        return find(learner, query, now)
    except SearchError as error:
        raise InvalidInput(str(error)) from error


def _type_and_fields(item: Item, types: NoteTypes) -> dict[str, Any]:
    source = source_of(item)
    named = types.of(source)
    values = enumerate(named.values_in(source).items())
    fields = {name: {"value": value, "order": order} for order, (name, value) in values}
    return {"modelName": named.name, "fields": fields}


def _card_info(card: Card, types: NoteTypes, day: int) -> dict[str, Any]:
    sides, deck = sides_of(card), card.review_deck or next(iter(card.item.decks.all()), None)
    kind = NEW if card.due_day is None else REVIEW
    queue = BURIED if card.is_buried(day) else kind
    return {
        "cardId": card.pk,
        "note": card.item.number,
        **_type_and_fields(card.item, types),
        "deckName": deck.name if deck else "",
        "ord": ordinal_of(card.variant) or 0,
        "question": _html(sides.prompt),
        "answer": _html(sides.answer),
        "type": kind,
        "queue": SUSPENDED if card.status == Card.Status.SUSPENDED else queue,
        "due": 0 if card.due_day is None else card.due_day - day,
        "interval": card.interval,
        "reps": card.reviews,
        "lapses": card.misses,
        "flags": card.flag,
    }


def _html(side: Side) -> str:
    return side.html or as_html(side.text)
