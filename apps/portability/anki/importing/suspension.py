"""When a package suspends a card, or resumes it."""

from apps.memory.events import Event, Kind
from apps.memory.models import Card

from ..records import AnkiCard
from ..syncing.versions import CardMark
from .history import Calendar, Known

SUSPENDED_IN_ANKI = "It was suspended in Anki."


def arriving_suspension(theirs: AnkiCard, problem: str, calendar: Calendar) -> list[Event]:
    reason = problem or (SUSPENDED_IN_ANKI if theirs.is_suspended else "")
    return _events(Kind.SUSPEND, calendar, reason) if reason else []


def later_suspension(
    card: Card,
    known: Known,
    theirs: AnkiCard | None,
    last: CardMark | None,
    problem: str | None,
    calendar: Calendar,
) -> list[Event]:
    """Only a change since the last trade counts, so what the learner did here in between stays."""
    was_faulty = known.suspended_because not in ("", SUSPENDED_IN_ANKI)
    is_suspended = card.status == Card.Status.SUSPENDED
    if problem:
        return [] if was_faulty else _events(Kind.SUSPEND, calendar, problem)
    if was_faulty and problem is not None:
        stays = arriving_suspension(theirs, "", calendar) if theirs else []
        return stays or _events(Kind.RESUME, calendar)
    before = last.suspended if last else [known.suspended_because == SUSPENDED_IN_ANKI]
    if theirs is None or theirs.is_suspended in before or (was_faulty and is_suspended):
        return []
    if card.status == Card.Status.MASTERED:  # It went to Anki as a suspended card.
        return [] if theirs.is_suspended else _events(Kind.REVIVE, calendar)
    if theirs.is_suspended == is_suspended:
        return []
    return arriving_suspension(theirs, "", calendar) or _events(Kind.RESUME, calendar)


def _events(kind: Kind, calendar: Calendar, reason: str = "") -> list[Event]:
    return [Event(kind, calendar.now, calendar.today, data={"imported": True, "reason": reason})]
