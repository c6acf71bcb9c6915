"""How far a learner is with a deck and those beneath it."""

from dataclasses import dataclass
from typing import NamedTuple

from apps.content.models import Deck
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.queries import box_counts
from apps.memory.scope import cards_asked_by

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
    now, workload = listing.now, Workload(listing.owner, listing.now)
    if listing.is_in_large_deck and not (deck.paused or deck.archived) and listing.shares_no_item:
        # Each card is then offered by the deck that asks it, and a status is a stretch of an index.
        cards = Card.objects.filter(review_deck__in=[each.pk for each in listing.decks])
        counts = {status: cards.filter(status=status).count() for status in PARTS}
    else:
        cards = cards_asked_by(deck)
        found = box_counts(cards, boxes=1)
        in_order = (found.mastered, found.boxes[0], found.new, found.suspended)
        counts = dict(zip(PARTS, in_order, strict=True))
    total, start, parts = sum(counts.values()), 0.0, []
    for status, cards_in_it in counts.items():
        if cards_in_it:
            parts.append(Part(*PARTS[status], cards_in_it, start, 100 * cards_in_it / total))
            start += parts[-1].width
    due = workload.without_held(cards.filter(owner=deck.owner_id).due(workload.day, now))
    return Progress(total, due.count(), parts)
