"""What each review counts as in statistics. Like the fold, this follows from the log alone."""

from collections.abc import Iterator, Sequence

from .events import Entry, Event, Kind, ordered
from .models import Card, Tally
from .schedulers import Rating


def result_of(review: Event, last_day: int | None) -> Tally.Result:
    """`last_day` is that of the card's previous review, if it has had one since it was new."""
    missed = review.rating == Rating.AGAIN
    if last_day is not None and review.day > last_day:
        return Tally.Result.FORGOTTEN if missed else Tally.Result.RECALLED
    return Tally.Result.MISSED if missed else Tally.Result.KNOWN


def results_of(log: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """The day and the result of each review that stands."""
    last_day = None
    for event in (entry.event for entry in ordered(log)):
        if event.kind == Kind.RESET:
            last_day = None
        elif event.kind == Kind.REVIEW and event.rating is not None:
            yield event.day, result_of(event, last_day).value
            last_day = max(event.day, last_day or 0)


def tally_of(card: Card, day: int, result: int) -> Tally:
    return Tally(owner_id=card.owner_id, card=card, item_id=card.item_id, day=day, result=result)
