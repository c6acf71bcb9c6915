"""Changes that a learner makes to cards by hand. Each returns how many cards it changed."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..events import Event, Kind, ordered
from ..models import Card
from ..replay import id_batches, logs_of, with_policies
from .log import append_events


def suspend_cards(
    *, learner: Learner, cards: QuerySet[Card], now: datetime, reason: str = ""
) -> int:
    data = {"reason": reason} if reason else None
    unsuspended = cards.exclude(status=Card.Status.SUSPENDED)
    return _apply(learner, unsuspended, Kind.SUSPEND, now, lambda: data)


def resume_cards(*, learner: Learner, cards: QuerySet[Card], now: datetime) -> int:
    return _apply(learner, cards.filter(status=Card.Status.SUSPENDED), Kind.RESUME, now)


def set_suspended(
    *, learner: Learner, card_id: int, suspended: bool, at: datetime | None, now: datetime
) -> int:
    """Suspends or resumes one card, in the bin or not, as of `at` if that is known."""
    cards = Card.with_bin.filter(owner=learner, pk=card_id)
    kind = Kind.SUSPEND if suspended else Kind.RESUME
    with learner_lock(learner.pk):
        card = cards.get()
        if (card.status == Card.Status.SUSPENDED) == suspended:
            return 0
        # A log that runs ahead of the clock cannot be compared with a device's time.
        if at is None or (card.last_at and card.last_at > now):
            return _apply(learner, cards, kind, now)
        if _is_superseded(card, kind, at):
            return 0
        append_events([(card, Event(kind, at, learner.study_day(at)))])
        return 1


def _is_superseded(card: Card, kind: Kind, at: datetime) -> bool:
    """Whether the log has this very change already, or a later one."""
    events = (entry.event for entry in ordered(logs_of([card])[card.pk]))
    return any(
        event.at > at or (event.at, event.kind) == (at, kind)
        for event in events
        if event.kind in (Kind.SUSPEND, Kind.RESUME)
    )


def revive_cards(*, learner: Learner, cards: QuerySet[Card], now: datetime) -> int:
    """Brings mastered cards back into the rotation."""
    return _apply(learner, cards.filter(status=Card.Status.MASTERED), Kind.REVIVE, now)


def reset_cards(*, learner: Learner, cards: QuerySet[Card], now: datetime) -> int:
    """Makes cards new again, and unburies them. Their history stays in the log."""
    changing = Q(due_day__isnull=False) | Q(buried_until__gt=learner.study_day(now))
    return _apply(learner, cards.filter(changing), Kind.RESET, now)


def set_due_days(
    *, learner: Learner, cards: QuerySet[Card], days: Iterator[int], now: datetime
) -> int:
    """Gives each card the next of the days. What its scheduler knows of it stays as it is.

    A new, mastered or buried card joins the rotation, and a suspended one is left alone.
    """
    unsuspended = cards.exclude(status=Card.Status.SUSPENDED)
    return _apply(learner, unsuspended, Kind.DUE, now, lambda: {"day": next(days)})


def _apply(
    learner: Learner,
    cards: QuerySet[Card],
    kind: Kind,
    now: datetime,
    data: Callable[[], dict[str, Any] | None] = lambda: None,
) -> int:
    def event_for(card: Card) -> Event:
        # The learner acted on the card as it stands, so this comes after all that its log has.
        at = max(now, card.last_at or now)
        return Event(kind, at, learner.study_day(at), data=data())

    changed = 0
    for batch in id_batches(cards.filter(owner=learner)):
        with learner_lock(learner.pk):
            changes = [(card, event_for(card)) for card in with_policies(batch)]
            append_events(changes)
            if kind in (Kind.RESET, Kind.DUE):
                buried = [card.pk for card, _ in changes if card.buried_until]
                Card.with_bin.filter(id__in=buried).update(buried_until=None)
        changed += len(changes)
    return changed
