import json
from dataclasses import dataclass
from datetime import datetime
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import Count, Q

from apps.content import tree
from apps.content.models import Deck
from apps.memory.models import Card
from apps.practice.card_sets import CardSet
from apps.practice.history import history_of
from apps.practice.queries import unfinished_today

from ..planners.decks import Extent, due_among
from ..workload import Workload


@dataclass(frozen=True)
class Counts:
    """Of a set's cards. The suspended and the buried are in none of the other figures."""

    askable: int
    new: int
    due: int
    held: int
    """Due, but waiting because another card of their item was seen today."""
    suspended: int
    buried: int


def counts_of(card_set: CardSet, now: datetime) -> Counts:
    workload = Workload(card_set.learner, now)
    is_suspended = Q(status=Card.Status.SUSPENDED)
    is_buried = Q(buried_until__gt=workload.day) & ~is_suspended
    is_askable = ~is_suspended & (Q(buried_until=None) | Q(buried_until__lte=workload.day))
    counts = card_set.cards(now).aggregate(
        askable=Count("id", filter=is_askable),
        new=Count("id", filter=is_askable & Q(status=Card.Status.NEW)),
        suspended=Count("id", filter=is_suspended),
        buried=Count("id", filter=is_buried),
    )
    cards = card_set.askable(now).filter(owner=card_set.learner)
    due = due_among(cards, workload).count()
    return Counts(due=due, held=cards.due(workload.day, now).count() - due, **counts)


def decks_left_out(card_set: CardSet) -> list[Deck]:
    """Those beneath a parent that were paused or archived apart from it."""
    if not (card_set.deck and card_set.is_whole_deck):
        return []
    studied = tree.studied_with(card_set.deck)
    return list(tree.beneath(card_set.deck).exclude(pk__in=studied).order_by("name"))


def reference_of(card_set: CardSet, extent: Extent) -> UUID:
    """The same for every session on as much of the same set."""
    return uuid5(NAMESPACE_OID, json.dumps([extent, card_set.fields]))


def begun_today(card_set: CardSet, now: datetime) -> dict[str, int]:
    """By extent, how many cards an unfinished session on the set has asked."""
    sessions = {
        extent.value: unfinished_today(
            card_set.learner, now, reference=reference_of(card_set, extent)
        )
        for extent in Extent
        if extent != Extent.ROUND
    }
    return {extent: len(history_of(each).card_ids) for extent, each in sessions.items() if each}
