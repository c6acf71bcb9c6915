"""Putting items into decks and moving them, together with their cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from apps.accounts.locking import learner_lock
from apps.accounts.pauses import with_pauses
from apps.content.batches import batches
from apps.content.drafts import ItemDraft
from apps.content.models import Deck, DeckItem, Item
from apps.content.operations import append_entries, find_or_create_items
from apps.content.tree import entries_in_tree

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


def add_items(
    *, deck: Deck, drafts: Sequence[ItemDraft], now: datetime, kind: Item.Kind = Item.Kind.WORD
) -> Added:
    with learner_lock(deck.owner_id):
        item_ids = find_or_create_items(
            owner=deck.owner,
            drafts=drafts,
            kind=kind,
            languages=(deck.front_language, deck.back_language),
            now=now,
        )
        return join_deck(deck=deck, item_ids=item_ids)


def join_deck(*, deck: Deck, item_ids: list[int]) -> Added:
    """Puts existing items of the deck's owner in the deck too. Their schedules do not change."""
    with learner_lock(deck.owner_id):
        deck = Deck.objects.get(pk=deck.pk)
        joined = append_entries(deck=deck, item_ids=item_ids)
        for earlier in cards_of_items(joined):
            unoffered = earlier.filter(review_deck=None)
            if unoffered.exists():
                assign_review_decks(unoffered)
        cards = give_cards(deck=deck, item_ids=joined, directions=deck.directions)
    return Added(item_ids, items=len(joined), cards=cards)


def share_items(*, items: QuerySet[Item], target: Deck) -> int:
    """Puts items in one more deck, and returns how many it did not hold."""
    joined = 0
    for batch in _batches(items, target):
        with learner_lock(target.owner_id):
            joined += join_deck(deck=target, item_ids=_ids(batch)).items
    return joined


def move_items(*, items: QuerySet[Item], source: Deck | None, target: Deck, now: datetime) -> int:
    """Moves items out of a deck and those beneath it or, with no source, out of every deck."""
    moved = 0
    for batch in _batches(items, target):
        with learner_lock(target.owner_id):
            item_ids = _ids(batch)
            join_deck(deck=target, item_ids=item_ids)
            entries = entries_in_tree(source) if source else DeckItem.objects
            entries.filter(item__in=item_ids).exclude(deck=target).delete()
            cards = Card.objects.filter(item__in=item_ids)
            assign_review_decks(cards)
            follow_holders(cards=cards, now=now)
        moved += len(item_ids)
    return moved


def follow_holders(*, cards: QuerySet[Card], now: datetime) -> None:
    """Cards that follow a deck that they have left go over to the first that still holds them."""
    holders = DeckItem.objects.filter(item=OuterRef("item")).order_by("id").values("deck")
    is_held = Exists(holders.filter(deck=OuterRef("policy__deck")))
    leaving = cards.filter(~is_held, policy__deck__isnull=False).annotate(
        holder=Subquery(holders[:1])
    )
    for policy in Policy.objects.filter(is_current=True, deck__in=leaving.values("holder")):
        move_cards(cards=leaving.filter(holder=policy.deck_id), policy=policy, now=now)


def _batches(items: QuerySet[Item], target: Deck) -> Iterator[QuerySet[Item]]:
    """Each is read afresh under the lock, as an item may have gone to the bin meanwhile."""
    for batch in with_pauses(batches(_ids(items.filter(owner=target.owner_id)), CARDS_A_BATCH)):
        yield Item.objects.filter(id__in=batch)


def _ids(items: QuerySet[Item]) -> list[int]:
    return list(items.order_by("id").values_list("id", flat=True))
