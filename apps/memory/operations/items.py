"""Putting items into decks and taking them out, together with their cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from apps.content.batches import batches, with_pauses
from apps.content.drafts import ItemDraft
from apps.content.models import Deck, DeckItem, Item
from apps.content.operations import append_entries, delete_with_media, find_or_create_items

from ..models import Card, Policy
from ..replay import CARDS_A_BATCH
from .cards import assign_review_decks, cards_of_items, give_cards
from .policies import move_cards


@dataclass(frozen=True)
class Added:
    item_ids: list[int]
    """The item of each draft, in order."""
    items: int
    """How many joined the deck. One that another deck holds is shared, with its history."""
    cards: int

    @property
    def duplicates(self) -> int:
        return len(self.item_ids) - self.items


@transaction.atomic
def add_items(
    *, deck: Deck, drafts: Sequence[ItemDraft], now: datetime, kind: Item.Kind = Item.Kind.WORD
) -> Added:
    item_ids = find_or_create_items(
        owner=deck.owner,
        drafts=drafts,
        kind=kind,
        languages=(deck.front_language, deck.back_language),
        now=now,
    )
    return join_deck(deck=deck, item_ids=item_ids)


@transaction.atomic
def join_deck(*, deck: Deck, item_ids: list[int]) -> Added:
    """Puts existing items of the deck's owner in the deck too. Their schedules do not change."""
    joined = append_entries(deck=deck, item_ids=item_ids)
    for earlier in cards_of_items(joined):
        unoffered = earlier.filter(review_deck=None)
        if unoffered.exists():
            assign_review_decks(unoffered)
    cards = give_cards(deck=deck, item_ids=joined, directions=deck.directions)
    return Added(item_ids, items=len(joined), cards=cards)


def remove_items(*, deck: Deck, items: QuerySet[Item], now: datetime) -> None:
    """Takes items out of a deck. Those that no other deck holds are deleted."""
    for batch in _id_batches(items.filter(entries__deck=deck)):
        with transaction.atomic():
            deck.entries.filter(item__in=batch).delete()
            delete_with_media(Item.objects.filter(id__in=batch, entries=None))
            _leave(deck, batch, now)


def move_items(*, items: QuerySet[Item], source: Deck | None, target: Deck, now: datetime) -> None:
    """Moves items out of one deck or, with no source, out of every deck that holds them."""
    for batch in _id_batches(items.filter(owner=target.owner)):
        with transaction.atomic():
            join_deck(deck=target, item_ids=batch)
            holders = Deck.objects.filter(entries__item__in=batch).exclude(pk=target.pk)
            for deck in holders.filter(pk=source.pk)[:1] if source else holders.distinct():
                remove_items(deck=deck, items=Item.objects.filter(id__in=batch), now=now)


def delete_items(*, items: QuerySet[Item]) -> None:
    """Deletes items from every deck, with their cards and history."""
    for batch in _id_batches(items):
        delete_with_media(Item.objects.filter(id__in=batch))


def _leave(deck: Deck, item_ids: list[int], now: datetime) -> None:
    """Cards that followed the deck they have left follow the first that still holds them."""
    cards = Card.objects.filter(item__in=item_ids)
    assign_review_decks(cards.filter(review_deck=deck))
    first_holder = DeckItem.objects.filter(item=OuterRef("item")).order_by("id").values("deck")
    leaving = cards.filter(policy__deck=deck).annotate(holder=Subquery(first_holder[:1]))
    for policy in Policy.objects.filter(is_current=True, deck__in=leaving.values("holder")):
        move_cards(cards=leaving.filter(holder=policy.deck_id), policy=policy, now=now)


def _id_batches(items: QuerySet[Item]) -> Iterator[list[int]]:
    return with_pauses(batches(items.order_by("id").values_list("id", flat=True), CARDS_A_BATCH))
