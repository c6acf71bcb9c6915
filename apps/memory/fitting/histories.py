"""The part of a learner's log that a fit reads."""

from collections.abc import Iterator, Sequence

from apps.accounts.models import Learner
from apps.content.batches import batches

from ..events import Entry, Kind, ordered
from ..models import Card
from ..replay import CARDS_A_BATCH, logs_of
from ..schedulers import Review

# Together these keep a job well inside the worker's time-out and a small instance's memory.
MAX_EVENTS = 50_000
MAX_REVIEWS_A_CARD = 64

History = Sequence[Review]
"""One card's reviews, from when it was new."""


def histories_of(learner: Learner) -> list[History]:
    return [
        history[:MAX_REVIEWS_A_CARD]
        for ids in batches(_sample(learner), CARDS_A_BATCH)
        for log in logs_of(list(Card.objects.filter(id__in=ids).only("sequence"))).values()
        for history in _from_new(log)
        if len(history) > 1
    ]


def _sample(learner: Learner) -> list[int]:
    """As many whole cards as fit, chosen at random."""
    cards = Card.objects.filter(owner=learner, sequence__gt=1).shuffled()
    room, ids = MAX_EVENTS, []
    for card_id, events in cards.values_list("id", "sequence")[:MAX_EVENTS]:
        if events <= room:
            room -= events
            ids.append(card_id)
    return sorted(ids)


def _from_new(log: Sequence[Entry]) -> Iterator[History]:
    """A reset starts another history. One whose start was imported as a state is left out."""
    history: list[Review] = []
    start_is_known = True
    for event in (entry.event for entry in ordered(log)):
        if event.kind == Kind.RESET:
            yield history
            history, start_is_known = [], True
        elif event.kind == Kind.IMPORT and not history:
            start_is_known = False
        elif event.kind == Kind.REVIEW and event.rating is not None and start_is_known:
            # A change of time zone can put a review on the day before the last one.
            day = max(event.day, history[-1].day) if history else event.day
            history.append(Review(event.rating, day, event.at))
    yield history
