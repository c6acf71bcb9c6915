"""The runner that every way of practising shares."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.module_loading import import_string

from apps.accounts.models import Learner
from apps.memory.seeds import seed_of

from ..history import History, history_of
from ..models import Exercise, Session
from ..planning import Plan, Waiting
from ..registry import exercise_types, notify, planners

MOST_OPENERS = 3


@dataclass(frozen=True)
class Position:
    """Where a session stands. With nothing to ask, it has ended."""

    history: History
    asking: Exercise | Waiting | None


@transaction.atomic
def start_session(*, learner: Learner, kind: str, now: datetime, **fields: Any) -> Session:
    session = Session(owner=learner, kind=kind, started_at=now, **fields)
    session.expected = planners()[kind].expected(session, History([], None, 1), now)
    session.save()
    notify(settings.ON_SESSION_START, session=session, now=now)
    return session


def return_to(*, session: Session, now: datetime) -> Session:
    """Coming back to an unfinished session counts as starting it."""
    notify(settings.ON_SESSION_START, session=session, now=now)
    return session


def advance(*, session: Session, now: datetime) -> Position:
    """The unanswered exercise, or else the next one. Ends the session when there is none."""
    position = _planned_ahead(session, now) if planners()[session.kind].replans else None
    return position or _planned_under_lock(session, now)


def _planned_ahead(session: Session, now: datetime) -> Position | None:
    """Plans before taking the lock, since on SQLite every other learner waits for that.

    None unless that gave an exercise, and another tab has not moved the session on meanwhile.
    """
    history = history_of(session)
    if session.ended_at or history.open_exercise_id:
        return None
    planned = _planned(session, history, now)
    if isinstance(planned, Exercise):
        with suppress(IntegrityError), transaction.atomic():
            lock(session)
            if not session.ended_at:
                planned.save()
                return Position(replace(history, open_exercise_id=planned.uuid), planned)
    return None


@transaction.atomic
def _planned_under_lock(session: Session, now: datetime) -> Position:
    lock(session)
    history = history_of(session)
    if session.ended_at:
        return Position(history, None)
    if history.open_exercise_id:
        return Position(history, session.exercises.get(uuid=history.open_exercise_id))
    asking = _open(session, _planned(session, history, now), now)
    if isinstance(asking, Exercise):
        history = replace(history, open_exercise_id=asking.uuid)
    return Position(history, asking)


@transaction.atomic
def resume(*, session: Session, now: datetime) -> Position:
    """Like `advance`, for a learner who comes back: cards and settings may have changed."""
    planner = planners()[session.kind]
    lock(session)
    if session.ended_at or not planner.replans:
        return advance(session=session, now=now)

    history = history_of(session)
    session.expected = planner.expected(session, history, now)
    session.save(update_fields=["expected"])
    shown = session.exercises.filter(attempt=None).first()
    if shown:
        history = replace(history, open_exercise_id=None, next_position=shown.position)
    planned = _planned(session, history, now)
    if shown and isinstance(planned, Exercise) and _same_question(shown, planned):
        return Position(history, shown)  # It keeps its id, which another tab may be about to post.
    if shown:
        shown.delete()
    return Position(history, _open(session, planned, now))


@transaction.atomic
def end_session(*, session: Session, now: datetime) -> None:
    lock(session)
    if not session.ended_at:
        session.exercises.filter(attempt=None).delete()
        _open(session, None, now)


def lock(session: Session) -> None:
    """Makes a second tab wait until this transaction ends, and reads what the first one did."""
    session.ended_at = Session.objects.select_for_update(no_key=True).get(pk=session.pk).ended_at


def _planned(session: Session, history: History, now: datetime) -> Exercise | Waiting | None:
    planner = planners()[session.kind]
    if planner.is_spent(session, history):
        return None
    plan = _opener(session, history, now) or planner.next(session, history, now)
    if not isinstance(plan, Plan):
        return plan
    rng = Random(f"{seed_of(session.uuid)}:{history.next_position}")
    return Exercise(
        session=session,
        position=history.next_position,
        type=plan.type,
        card=plan.card,
        content=exercise_types()[plan.type].build(plan, session, now, rng) | plan.marks,
        shown_at=now,
    )


def _opener(session: Session, history: History, now: datetime) -> Plan | None:
    if len(history.turns) >= MOST_OPENERS:
        return None
    openers = map(import_string, settings.SESSION_OPENERS)
    plans = (opener(session=session, history=history, now=now) for opener in openers)
    return next(filter(None, plans), None)


def _open(
    session: Session, planned: Exercise | Waiting | None, now: datetime
) -> Exercise | Waiting | None:
    if isinstance(planned, Exercise):
        planned.save()
    elif planned is None:
        session.ended_at = now
        session.save(update_fields=["ended_at"])
        notify(settings.ON_SESSION_END, session=session, now=now)
    return planned


def _same_question(one: Exercise, other: Exercise) -> bool:
    return (one.type, one.card_id, one.content) == (other.type, other.card_id, other.content)
