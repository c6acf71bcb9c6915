"""The kept item gains all that its duplicate had. That one goes to the bin with only its words."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import BinEntry, Direction, Item
from apps.content.progress import batches_by_cost
from apps.content.wording import counted, shortened
from apps.memory.models import Card
from apps.memory.operations.binning import delete_items
from apps.memory.operations.cards import assign_review_decks, create_cards
from apps.memory.operations.items import join_deck
from apps.memory.operations.merging import merge_cards
from apps.practice.models import Judgement
from apps.remediation.models import UNCLOSED, ErrorEpisode

from ..changes.base import Change, Counts
from ..changes.decks import add_to_removal
from .pairing import direction_for, paired
from .sets import MAX_ITEMS_IN_A_SET, most_studied_first, saying_the_same, with_one_front
from .texts import CannotMerge, unite_texts

ITEMS_PER_BATCH = 16


def merge_items(*, kept: Item, others: list[Item], now: datetime) -> BinEntry | None:
    """All of them or, raising `CannotMerge`, none."""
    with learner_lock(kept.owner_id), transaction.atomic():
        kept = Item.objects.get(pk=kept.pk)
        items = kept.owner.items.filter(id__in=[item.pk for item in others]).exclude(pk=kept.pk)
        for other in items.order_by("id"):
            _merge(kept, other, now)
        return delete_items(learner=kept.owner, items=items, now=now)


@dataclass(frozen=True)
class MergeAlike(Change):
    """Every set whose cards show the same, into the item that has been studied most."""

    title = "Merging"

    def batches(self, rows: QuerySet[Any]) -> Iterable[list[int]]:
        sets = (ids[:MAX_ITEMS_IN_A_SET] for ids in saying_the_same(with_one_front(rows)))
        for batch in batches_by_cost(((ids, len(ids)) for ids in sets), ITEMS_PER_BATCH):
            yield [pk for ids in batch for pk in ids]

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        for alike in saying_the_same([ids]):
            kept, *others = most_studied_first(learner.items.filter(id__in=alike))
            try:
                add_to_removal(merge_items(kept=kept, others=others, now=now), counts)
                counts.update(kept=1, merged=len(others))
            except CannotMerge:
                counts["left"] += 1

    def describe(self, counts: Counts) -> str:
        merged, kept = counted(counts["merged"], "duplicate"), counted(counts["kept"], "card")
        text = f"Merged {merged} into {kept}."
        if counts["left"]:
            text += f" Left {counted(counts['left'], 'set')} that would lose something."
        return text


def _merge(kept: Item, other: Item, now: datetime) -> None:
    own, theirs = ((item.front.casefold(), item.back.casefold()) for item in (kept, other))
    is_turned_round = own != theirs and own == theirs[::-1]
    for entry in other.entries.select_related("deck").order_by("id"):
        assert entry.deck is not None
        if join_deck(deck=entry.deck, item_ids=[kept.pk]).items:
            kept.entries.filter(deck=entry.deck).update(position=entry.position)
    pairs = _card_pairs(kept, other, is_turned_round)
    unite_texts(kept, other, pairs, is_turned_round)
    kept.save()
    for card, own_card in pairs.items():
        _move_answers(card, own_card, offset=merge_cards(kept=own_card, other=card, now=now))
        _move_episodes(card, own_card)
    other.citations.exclude(span__in=kept.citations.values("span")).update(item=kept)


def _card_pairs(kept: Item, other: Item, is_turned_round: bool) -> dict[Card, Card]:
    """A direction that only the duplicate was asked in is added. A gap cannot be."""
    theirs = list(other.cards.order_by("id"))
    own = list(kept.cards.order_by("id"))
    if own and all(card.variant in Direction.values for card in own):
        ways = (direction_for(c, is_turned_round) for c in theirs if c.variant in Direction.values)
        if create_cards(policy=own[0].policy, wanted=[(kept.pk, way) for way in ways]):
            assign_review_decks(kept.cards.all())
            own = list(kept.cards.order_by("id"))
    pairs = paired(kept=own, others=theirs, is_turned_round=is_turned_round)
    if any(card.due_day or card.reviews for card in theirs if card not in pairs):
        raise CannotMerge(
            f"You have studied a question of “{shortened(other.front, 60)}” that the card to keep "
            "lacks. Keep the other, or give both the same gaps first."
        )
    return pairs


def _move_answers(card: Card, to: Card, *, offset: int) -> None:
    """So that they can still be undone or corrected, and outlast emptying the bin."""
    card.exercises.update(card=to)
    judged = Judgement.objects.filter(card=to, superseded=False).values("attempt")
    card.judgements.filter(attempt__in=judged).update(superseded=True)
    card.judgements.update(card=to, review_sequence=F("review_sequence") + offset)


def _move_episodes(card: Card, to: Card) -> None:
    """An item has one run of misses open at a time."""
    episodes = ErrorEpisode.objects.filter(card=card)
    if own := to.item.episodes.filter(status__in=UNCLOSED).first():
        for episode in episodes.filter(status__in=UNCLOSED):
            own.misses.add(*episode.misses.all())
            episode.misses.clear()
        episodes = episodes.exclude(status__in=UNCLOSED)
    episodes.update(card=to, item=to.item_id)
    to.item.episodes.filter(confused_with__in=[card.item_id, to.item_id]).update(confused_with=None)
