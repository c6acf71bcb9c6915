from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, islice

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Greatest

from apps.content import tree
from apps.content.faces import has_words
from apps.content.models import Deck, DeckItem, Direction, Item
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.memory.queries import waits_in_box
from apps.memory.schedulers import FSRS
from apps.memory.sides import Sides, sides_of
from apps.practice.exercises.typed import Typed

from .replies import MEDIA_OR_FORMULA

MOST_MISSED_LISTED = 5


def cards_of(deck: Deck, direction: str) -> CardQuerySet:
    return _facing(direction).filter(item__in=_entries(deck).values("item"))


def _facing(direction: str) -> CardQuerySet:
    """A card that has no direction, a cloze say, is asked with the forward ones."""
    is_reverse = Q(variant=Direction.REVERSE)
    return Card.objects.filter(is_reverse if direction == Direction.REVERSE else ~is_reverse)


def items_without_card(deck: Deck, direction: str) -> dict[Deck, list[int]]:
    """Entries never asked in this direction, by the first deck that holds them.

    One with ways of its own, a cloze say, has none.
    """
    others = [each for each in Direction if each != direction]
    covered = Card.objects.filter(item=OuterRef("item")).exclude(variant__in=others)
    entries = _entries(deck).filter(~Exists(covered)).order_by("deck", "position")
    holders: dict[int, int] = {}
    for item_id, deck_id in entries.values_list("item", "deck"):
        holders.setdefault(item_id, deck_id)
    decks, lacking = Deck.objects.in_bulk(set(holders.values())), defaultdict(list)
    for item_id, deck_id in holders.items():
        lacking[decks[deck_id]].append(item_id)
    return lacking


def _count_without_card(deck: Deck, direction: str) -> int:
    return sum(map(len, items_without_card(deck, direction).values()))


def _entries(deck: Deck) -> QuerySet[DeckItem]:
    return DeckItem.objects.filter(deck__in=tree.studied_with(deck))


def _new_cards(cards: CardQuerySet, deck: Deck) -> Iterator[Card]:
    """Deck by deck, each in its own order."""
    met = set()
    for each in tree.in_order(tree.studied_with(deck)):
        for card in cards.new().in_deck(each).order_by("item__entries__position").iterator():
            if card.pk not in met:
                met.add(card.pk)
                yield card


def cards_to_ask(
    deck: Deck,
    direction: str,
    *,
    size: int,
    now: datetime,
    text_only: bool,
    last: Collection[int] = (),
) -> list[int]:
    """Due cards, then new ones in the set's order. Those in `last` wait behind both."""
    day = deck.owner.study_day(now)
    cards = _facing(direction).not_buried(deck.owner_id, day).select_related("item")
    due = cards.filter(item__in=_entries(deck).values("item")).due(day, now).most_overdue_first(day)
    in_order = chain(
        due.exclude(id__in=last).iterator(),
        _new_cards(cards, deck),
        due.filter(id__in=last).iterator(),
    )
    askable = (card for card in in_order if _suits_chat(card, text_only=text_only))
    return [card.pk for card in islice(askable, size)]


def _suits_chat(card: Card, *, text_only: bool) -> bool:
    sides = sides_of(card)
    if not Typed().applies_to(card):
        return False
    return not text_only if needs_page(sides) else has_words(sides.prompt.text)


def needs_page(sides: Sides) -> bool:
    """An answer's picture or sound is no part of what is typed, but its formula is."""
    return bool(MEDIA_OR_FORMULA.search(sides.prompt.html)) or "<math" in sides.answer.html


@dataclass(frozen=True)
class Waiting:
    due: int
    new: int
    next_due: date | None


def waiting(deck: Deck, direction: str, now: datetime) -> Waiting:
    cards, day = cards_of(deck, direction), deck.owner.study_day(now)
    askable = cards.not_buried(deck.owner_id, day)
    asked_from = Greatest("due_day", Coalesce("buried_until", "due_day"))
    soonest = cards.active().aggregate(day=Min(asked_from))["day"]
    return Waiting(
        due=askable.due(day, now).count(),
        new=askable.new().count() + _count_without_card(deck, direction),
        next_due=date.fromordinal(soonest) if soonest else None,
    )


def levels(deck: Deck, direction: str) -> dict[str, int]:
    """How many cards stand at each level or, without levels, in each box or at each wait."""
    rows = cards_of(deck, direction)
    counts = Counter({Card.Status.NEW.value: _count_without_card(deck, direction)})
    for status, level, box, scheduler in rows.values_list(
        "status", "state__memory__level", "box", "policy__scheduler_name"
    ):
        if status != Card.Status.ACTIVE:
            counts[status] += 1
        elif scheduler == FSRS.name:
            counts[f"days apart {waits_in_box(box)}"] += 1
        else:
            counts[f"box {box}" if level is None else f"level {level}"] += 1
    order = sorted(+counts, key=lambda name: (name != Card.Status.NEW, name[0], len(name), name))
    return {name: counts[name] for name in order}


def most_missed(deck: Deck) -> list[tuple[Item, int]]:
    """Errors that came with an import are in the card's state, and not among its misses."""
    errors: Counter[int] = Counter()
    rows = Card.objects.in_tree(deck).order_by("item")
    for item_id, misses, counted in rows.values_list("item", "misses", "state__memory__errors"):
        errors[item_id] += max(misses, counted or 0)
    worst = (+errors).most_common(MOST_MISSED_LISTED)
    items = Item.objects.in_bulk([item_id for item_id, _ in worst])
    return [(items[item_id], count) for item_id, count in worst]
