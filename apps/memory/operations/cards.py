"""Keeping cards in step with the decks that hold their items."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from django.db.models import Max, OuterRef, QuerySet, Subquery

from apps.content.batches import batches
from apps.content.bulk import insert_ready_rows, new_uuids
from apps.content.models import Deck, DeckItem, Direction

from ..models import Card, Policy
from ..queries import policy_of


def cards_of_items(item_ids: Iterable[int]) -> Iterator[QuerySet[Card]]:
    """In batches, with those in the bin.

    An item newer than any that has a card, as most of an import is, has none.
    """
    newest = Card.with_bin.aggregate(newest=Max("item_id", default=0))["newest"]
    for batch in batches({item_id for item_id in item_ids if item_id <= newest}):
        yield Card.with_bin.filter(item__in=batch)


def create_cards(
    *, policy: Policy, wanted: Iterable[tuple[int, str]], review_deck: Deck | None = None
) -> int:
    """Makes a new card for each (item id, variant) that has none, and returns how many."""
    missing = dict.fromkeys(wanted)
    for cards in cards_of_items(item_id for item_id, _ in missing):
        for existing in cards.values_list("item", "variant"):
            missing.pop(existing, None)
    insert_ready_rows(
        Card,
        ("uuid", "item", "variant"),
        ((uuid, *card) for uuid, card in zip(new_uuids(len(missing)), missing, strict=True)),
        owner_id=policy.owner_id,
        policy_id=policy.pk,
        review_deck_id=review_deck.pk if review_deck else None,
    )
    return len(missing)


def give_cards(*, deck: Deck, item_ids: Sequence[int], directions: Sequence[Direction]) -> int:
    """Makes the cards that the deck's items lack in these directions, and returns how many.

    An item that is asked in ways of its own, such as cloze numbers, has no directions.
    """
    own_ways: set[int] = set()
    for cards in cards_of_items(item_ids):
        special = cards.exclude(variant__in=Direction.values)
        own_ways.update(special.values_list("item", flat=True))
    ordinary = [item_id for item_id in item_ids if item_id not in own_ways]
    policy = policy_of(deck)
    return sum(
        create_cards(
            policy=policy,
            wanted=product(ordinary, [direction.value]),
            review_deck=deck if offers_to_review(deck) and direction in deck.directions else None,
        )
        for direction in directions
    )


def offers_to_review(deck: Deck) -> bool:
    return not (deck.paused or deck.archived) and deck.kind not in Deck.WITH_OWN_SESSIONS


def assign_review_decks(cards: QuerySet[Card]) -> None:
    """Points each card at the first deck that holds it, is in use and asks its direction."""
    cards = cards.filter(bin_entry=None)
    entries = (
        DeckItem.objects.filter(item=OuterRef("item"), deck__paused=False, deck__archived=False)
        .exclude(deck__kind__in=Deck.WITH_OWN_SESSIONS)
        .order_by("id")
        .values("deck")
    )
    for direction in Direction:
        asking = entries.filter(deck__asks__in=[direction, Deck.Asks.BOTH])
        cards.filter(variant=direction).update(review_deck=Subquery(asking[:1]))
    cards.exclude(variant__in=Direction.values).update(review_deck=Subquery(entries[:1]))
