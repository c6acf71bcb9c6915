"""How far a learner is with a deck and those beneath it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from apps.content.models import Deck
from apps.leitner.workload import Workload
from apps.memory.queries import box_counts
from apps.memory.scope import cards_asked_by


class Part(NamedTuple):
    name: str
    query: str
    count: int
    start: float
    width: float
    """Both as a percentage of the bar."""


@dataclass(frozen=True)
class Progress:
    cards: int
    due: int
    parts: list[Part]


def progress_of(deck: Deck, now: datetime) -> Progress:
    cards, workload = cards_asked_by(deck), Workload(deck.owner, now)
    counts = box_counts(cards, boxes=1)
    kinds = [
        ("mastered", "is:mastered", counts.mastered),
        ("learning", "prop:box>=1", counts.boxes[0]),
        ("new", "is:new -is:suspended", counts.new),
        ("suspended", "is:suspended", counts.suspended),
    ]
    total, start, parts = sum(count for *_, count in kinds), 0.0, []
    for name, query, count in kinds:
        if count:
            parts.append(Part(name, query, count, start, 100 * count / total))
            start += parts[-1].width
    due = workload.without_held(cards.filter(owner=deck.owner_id).due(workload.day, now))
    return Progress(total, due.count(), parts)
