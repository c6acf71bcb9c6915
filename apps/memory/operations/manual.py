"""Changes that a learner makes to cards by hand. Each returns how many cards it changed."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..events import Event, Kind
from ..models import Card
from ..replay import id_batches, with_policies
from .log import append_events


def suspend_cards(
    *, learner: Learner, cards: QuerySet[Card], now: datetime, reason: str = ""
) -> int:
    data = {"reason": reason} if reason else None
    return _apply(learner, cards.exclude(status=Card.Status.SUSPENDED), Kind.SUSPEND, now, data)


def resume_cards(*, learner: Learner, cards: QuerySet[Card], now: datetime) -> int:
    return _apply(learner, cards.filter(status=Card.Status.SUSPENDED), Kind.RESUME, now)


def revive_cards(*, learner: Learner, cards: QuerySet[Card], now: datetime) -> int:
    """Brings mastered cards back into the rotation."""
    return _apply(learner, cards.filter(status=Card.Status.MASTERED), Kind.REVIVE, now)


def reset_cards(*, learner: Learner, cards: QuerySet[Card], now: datetime) -> int:
    """Makes cards new again. Their history stays in the log."""
    return _apply(learner, cards.exclude(due_day=None), Kind.RESET, now)


def _apply(
    learner: Learner,
    cards: QuerySet[Card],
    kind: Kind,
    now: datetime,
    data: dict[str, Any] | None = None,
) -> int:
    def event_for(card: Card) -> Event:
        # The learner acted on the card as it stands, so this comes after all that its log has.
        at = max(now, card.last_at or now)
        return Event(kind, at, learner.study_day(at), data=data)

    changed = 0
    for batch in id_batches(cards.filter(owner=learner)):
        with learner_lock(learner.pk):
            changes = [(card, event_for(card)) for card in with_policies(batch)]
            append_events(changes)
        changed += len(changes)
    return changed
