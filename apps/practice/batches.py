"""Questions that are issued ahead of their turn. Nothing is stored until one is answered.

A question travels as a ticket: its card, type and content, signed for one learner. So a device
can keep it for days, ask it twice, or drop it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random

from django.core import signing

from apps.accounts.models import Learner

from .history import History, Turn, history_of
from .models import Attempt, Exercise, Session, Verdict
from .operations.sessions import exercise_from, opener
from .planning import Plan
from .registry import batch_planners, exercise_types

BATCH_SIZE = 20
UNDOABLE_AFTER_A_RELOAD = 10


@dataclass(frozen=True)
class Batch:
    exercises: list[Exercise]
    has_more: bool


@dataclass(frozen=True)
class Recap:
    """What a player needs to take up a session where it was left."""

    expected: int
    turns: list[Turn]
    answer_ids: dict[int, str]
    """Of the latest turns, by their position."""
    asked_again: list[Exercise]
    """For the cards that were missed, and those whose answers can be taken back."""
    openers: list[Exercise]


def next_batch(session: Session, now: datetime, *, in_hand: Collection[int] = ()) -> Batch:
    planner, history = batch_planners()[session.kind], history_of(session)
    if planner.has_lost_deck(session):
        return Batch([], has_more=False)
    unanswered = set(in_hand) - history.card_ids
    plans = planner.fresh(session, history, now, count=BATCH_SIZE, in_hand=unanswered)
    return Batch(issued(plans, session, now), has_more=len(plans) == BATCH_SIZE)


def recap(session: Session, now: datetime) -> Recap:
    planner, history = batch_planners()[session.kind], history_of(session)
    latest = history.turns[-UNDOABLE_AFTER_A_RELOAD:]
    answers = Attempt.objects.filter(exercise__uuid__in=[turn.exercise_id for turn in latest])
    card_ids = [*history.outstanding_misses(), *(turn.card_id for turn in latest)]
    return Recap(
        expected=0 if planner.has_lost_deck(session) else planner.expected(session, history, now),
        turns=history.turns,
        answer_ids={
            at: str(uuid) for at, uuid in answers.values_list("exercise__position", "uuid")
        },
        asked_again=asked_again(session, list(dict.fromkeys(card_ids)), now),
        openers=issued(_openers(session, history, now), session, now),
    )


def asked_again(session: Session, card_ids: Sequence[int], now: datetime) -> list[Exercise]:
    """Questions on those cards as they are now."""
    planner = batch_planners()[session.kind]
    if planner.has_lost_deck(session):
        return []
    return issued(planner.again(session, card_ids, now), session, now)


def issued(plans: Sequence[Plan], session: Session, now: datetime) -> list[Exercise]:
    """Unsaved, and with no position yet."""
    return [exercise_from(plan, session, now, Random(f"{plan.card.uuid} {now}")) for plan in plans]


def ticket_of(exercise: Exercise) -> str:
    parts = (str(exercise.asked.uuid), exercise.type, exercise.content, str(exercise.shown_at))
    return _signer(exercise.session.owner).sign_object(parts, compress=True)


def exercise_of(ticket: str, session: Session, now: datetime) -> tuple[Exercise, str]:
    """The exercise without its card, and the card's UUID. Raises `BadSignature`."""
    card_uuid, kind, content, issued_at = _signer(session.owner).unsign_object(ticket)
    shown_at = min(datetime.fromisoformat(issued_at), now)
    return Exercise(session=session, type=kind, content=content, shown_at=shown_at), card_uuid


def _signer(learner: Learner) -> signing.Signer:
    return signing.Signer(salt=f"question for {learner.uuid}")


def _openers(session: Session, history: History, now: datetime) -> list[Plan]:
    """Each is chosen as if those before it had been answered."""
    if batch_planners()[session.kind].has_lost_deck(session):
        return []
    plans = []
    while isinstance(plan := opener(session, history, now), Plan):
        plans.append(plan)
        turn = Turn(0, "", plan.type, plan.card.pk, Verdict.CORRECT, 0)
        history = replace(history, turns=[*history.turns, turn])
    return [plan for plan in plans if exercise_types()[plan.type].marking]
