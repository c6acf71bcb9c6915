"""The runner that every way of practising shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from apps.accounts.hooks import notify
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.memory.operations.clock import recover_from_clock
from apps.memory.seeds import seed_of

from ..history import History, history_of
from ..models import Exercise, Session
from ..planning import Plan, Waiting
from ..registry import exercise_types, planners

MOST_OPENERS = 3


@dataclass(frozen=True)
class Position:
    """Where a session stands. With nothing to ask, it has ended."""

    history: History
    asking: Exercise | Waiting | None


def start_session(*, learner: Learner, kind: str, now: datetime, **fields: Any) -> Session:
    with learner_lock(learner.pk):
        recover_from_clock(learner=learner, now=now)
        session = Session(owner=learner, kind=kind, started_at=now, **fields)
        session.expected = planners()[kind].expected(session, History([], None, 1), now)
        session.save()
        notify(settings.ON_SESSION_START, session=session, now=now)
    return session


def return_to(*, session: Session, now: datetime) -> Session:
    """Coming back to an unfinished session counts as starting it."""
    with learner_lock(session.owner_id):
        recover_from_clock(learner=session.owner, now=now)
        notify(settings.ON_SESSION_START, session=session, now=now)
    return session


def advance(*, session: Session, now: datetime) -> Position:
    """The open exercise, or else the next one. Ends the session when there is none."""
    with locked(session):
        history = history_of(session)
        if session.ended_at:
            return Position(history, None)
        if history.open_exercise_id:
            shown = session.exercises.select_related("card").get(uuid=history.open_exercise_id)
            is_binned = shown.card is None or shown.card.bin_entry_id
            if not is_binned and not planners()[session.kind].has_lost_deck(session):
                return Position(history, shown)
            withdraw_open_exercise(session)
        return _open(session, history, _planned(session, history, now), now)


def end_session(*, session: Session, now: datetime) -> None:
    with locked(session):
        if not session.ended_at:
            withdraw_open_exercise(session)
            _end(session, now)


def withdraw_open_exercise(session: Session) -> None:
    """It is kept, since some device may hold an answer to it."""
    session.exercises.open().update(withdrawn=True)


@contextmanager
def locked(session: Session) -> Iterator[None]:
    """Takes the lock, and reads what another device has done to the session and its deck."""
    with learner_lock(session.owner_id):
        stored = Session.objects.select_related("deck").get(pk=session.pk)
        session.ended_at, session.options = stored.ended_at, stored.options
        session.deck = stored.deck
        yield


def _planned(session: Session, history: History, now: datetime) -> Exercise | Waiting | None:
    planner = planners()[session.kind]
    if planner.has_lost_deck(session) or planner.is_spent(session, history):
        return None
    plan = opener(session, history, now) or planner.next(session, history, now)
    if not isinstance(plan, Plan):
        return plan
    rng = Random(f"{seed_of(session.uuid)}:{history.next_position}")
    exercise = exercise_from(plan, session, now, rng)
    exercise.position = history.next_position
    return exercise


def exercise_from(plan: Plan, session: Session, now: datetime, rng: Random) -> Exercise:
    content = exercise_types()[plan.type].build(plan, session, now, rng) | plan.marks
    return Exercise(session=session, type=plan.type, card=plan.card, content=content, shown_at=now)


def opener(session: Session, history: History, now: datetime) -> Plan | Waiting | None:
    if len(history.turns) >= MOST_OPENERS or not planners()[session.kind].takes_openers(session):
        return None
    openers = map(import_string, settings.SESSION_OPENERS)
    plans = (each(session=session, history=history, now=now) for each in openers)
    return next(filter(None, plans), None)


def _open(
    session: Session, history: History, planned: Exercise | Waiting | None, now: datetime
) -> Position:
    open_id = None
    if isinstance(planned, Exercise):
        planned.save()
        open_id = planned.uuid
    elif planned is None:
        _end(session, now)
    return Position(replace(history, open_exercise_id=open_id), planned)


def _end(session: Session, now: datetime) -> None:
    session.ended_at = now
    session.save(update_fields=["ended_at"])
    notify(settings.ON_SESSION_END, session=session, now=now)
