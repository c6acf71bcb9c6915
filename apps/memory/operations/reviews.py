"""What happens to one card, in the bin or not: it is reviewed, or a review of it is corrected."""

from datetime import datetime
from uuid import UUID

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..events import Event, Kind
from ..models import Card
from ..schedulers import Rating, Signal
from .log import append_events


def record_review(
    *,
    learner: Learner,
    card_id: int,
    rating: Rating,
    now: datetime,
    signal: Signal | None = None,
    latency_ms: int | None = None,
    answer: UUID | None = None,
    held: Card | None = None,
) -> Card:
    """`now` is when the answer was given. The returned card's `sequence` names this review.

    `held` is the card, if the caller has read it under the lock that they still hold.
    """
    day = learner.study_day(now)
    event = Event(Kind.REVIEW, now, day, rating, signal, latency_ms, answer=answer)
    return _append(learner, card_id, event, held)


def amend_review(
    *,
    learner: Learner,
    card_id: int,
    sequence: int,
    rating: Rating | None,
    now: datetime,
    signal: Signal | None = None,
) -> Card:
    """Replays the card as if that review had had this rating or, with none, had not happened."""
    event = Event(Kind.AMEND, now, learner.study_day(now), rating, signal, target=sequence)
    return _append(learner, card_id, event)


def _append(learner: Learner, card_id: int, event: Event, held: Card | None = None) -> Card:
    with learner_lock(learner.pk):
        card = held or Card.with_bin.select_related("policy").get(pk=card_id, owner=learner)
        append_events([(card, event)])
    return card
