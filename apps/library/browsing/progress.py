"""How far a learner is with a deck and those beneath it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count

from apps.content.models import Deck
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .listing import Listing

PARTS = {
    Card.Status.MASTERED: ("mastered", "is:mastered"),
    Card.Status.ACTIVE: ("learning", "prop:box>=1"),
    Card.Status.NEW: ("new", "is:new -is:suspended"),
    Card.Status.SUSPENDED: ("suspended", "is:suspended"),
}


class Part(NamedTuple):
    name: str
    query: str
    cards: int
    start: float
    width: float
    """Both as a percentage of the bar."""


@dataclass(frozen=True)
class Progress:
    cards: int
    due: int
    parts: list[Part]


def progress_of(deck: Deck, listing: Listing) -> Progress:
    workload, counts, due = Workload(listing.owner, listing.now), Counter[str](), 0
    if listing.is_in_large_deck and not (deck.paused or deck.archived):
        # The cards that its decks offer to the review are counted from an index, status by status.
        deck_ids = [each.pk for each in listing.decks]
        offered = Card.objects.filter(review_deck__in=deck_ids)
        counts.update({status: offered.filter(status=status).count() for status in PARTS})
        due, others = _due_among(offered, workload), None
        if listing.shared_items is not None:
            shared = Card.objects.filter(item__in=listing.shared_items)
            others = shared.exclude(review_deck__in=deck_ids).asked_by(deck)
    else:
        others = Card.objects.asked_by(deck)
    if others is not None:
        counts.update(dict(others.values_list("status").annotate(Count("id"))))
        due += _due_among(others, workload)
    return Progress(counts.total(), due, list(_parts_of(counts)))


def _due_among(cards: CardQuerySet, workload: Workload) -> int:
    due = cards.filter(owner=workload.learner).due(workload.day, workload.now)
    return workload.without_held(due).count()


def _parts_of(counts: Counter[str]) -> Iterator[Part]:
    start = 0.0
    for status, (name, query) in PARTS.items():
        if counts[status]:
            width = 100 * counts[status] / counts.total()
            yield Part(name, query, counts[status], start, width)
            start += width
