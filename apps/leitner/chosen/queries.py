import json
from collections import Counter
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

from ..planners.decks import Extent, is_not_held
from ..workload import Workload


@dataclass(frozen=True)
class Counts:
    """Of a set's cards. The suspended and the buried are in none of the other figures."""

    askable: int = 0
    new: int = 0
    due: int = 0
    held: int = 0
    """Due, but waiting because another card of their item was seen today."""
    suspended: int = 0
    buried: int = 0


def counts_of(card_set: CardSet, now: datetime) -> Counts:
    """It searches once, and names the few buried cards, so that an index covers the rest."""
    workload = Workload(card_set.learner, now)
    own = Card.objects.filter(owner=card_set.learner)
    is_buried = Q(id__in=own.buried(workload.day).values("id"))
    is_due = Q(status=Card.Status.ACTIVE, due_day__lte=workload.day) & ~Q(due_at__gt=now)
    rows = (
        card_set.cards(now)
        .values_list("status")
        .annotate(
            all=Count("*"),
            buried=Count("id", filter=is_buried),
            due=Count("id", filter=is_due & ~is_buried),
            free=Count("id", filter=is_due & ~is_buried & is_not_held(workload)),
        )
    )
    counts: Counter[str] = Counter()
    for status, count, buried, due, free in rows:
        if status == Card.Status.SUSPENDED:
            counts.update(suspended=count)
        else:
            new = count - buried if status == Card.Status.NEW else 0
            counts.update(askable=count - buried, new=new, due=free, held=due - free, buried=buried)
    return Counts(**counts)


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
