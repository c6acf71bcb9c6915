from collections.abc import Collection, Mapping
from datetime import datetime
from random import Random
from uuid import UUID

from apps.accounts.locking import learner_lock
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from ..card_sets import OPTION, CardSet
from ..exercises.base import Answer
from ..exercises.choice import Choice
from ..models import Exercise, Session
from ..operations.answers import submit_answer
from ..operations.sessions import end_session, exercise_from, locked, start_session
from ..registry import exercise_types
from .drawing import draw
from .planner import Options, PracticeTest
from .queries import open_questions

QUESTIONS_PER_TRANSACTION = 10


class NoQuestions(Exception):
    """The message says why."""


def set_paper(
    *,
    card_set: CardSet,
    count: int,
    ways: Collection[str],
    moves_cards: bool,
    now: datetime,
    set_by: UUID | None = None,
    cards: CardQuerySet | None = None,
) -> Session:
    """Raises `NoQuestions`. The slow part, drawing them, is done before the lock is taken.

    An assignment gives its UUID, and the `cards` to draw from whether or not they are suspended.
    """
    rng, learner = Random(), card_set.learner
    plans, shortfall = draw(card_set, count=count, ways=ways, now=now, rng=rng, cards=cards)
    with learner_lock(learner.pk):
        drawn = Card.objects.filter(id__in=[plan.card.pk for plan in plans])
        still_there = set(drawn.values_list("id", flat=True))
        plans = [plan for plan in plans if plan.card.pk in still_there]
        if not plans:
            raise NoQuestions(f"These cards make no such question. {shortfall or ''}")
        if card_set.deck:
            card_set.deck.refresh_from_db(fields=["bin_entry"])  # It may have been destroyed.
        session = start_session(
            learner=learner,
            kind=PracticeTest.kind,
            deck=card_set.deck,
            reference=set_by,
            options={
                OPTION: card_set.fields,
                "shortfall": shortfall and shortfall.model_dump(),
                "is_set": bool(set_by),
            },
            budget_count=len(plans),
            moves_cards=moves_cards,
            now=now,
        )
        exercises = [exercise_from(plan, session, now, rng) for plan in plans]
        for position, exercise in enumerate(exercises, 1):
            exercise.position = position
        Exercise.objects.bulk_create(exercises)
    return session


def keep_drafts(*, session: Session, drafts: Mapping[int, str]) -> bool:
    """Other questions keep theirs, which may be another device's. False once it is handed in."""
    with locked(session):
        options = Options.of(session)
        if not options.handed_in_at:
            _change(session, drafts=options.drafts | dict(drafts))
        return not options.handed_in_at


def open_key(*, session: Session) -> None:
    """Answers that are given with the key at hand say nothing of memory, and so move no card."""
    with locked(session):
        options = Options.of(session)
        if not options.handed_in_at and not options.is_set:
            Session.objects.filter(pk=session.pk).update(moves_cards=False)
            _change(session, key_seen=True)


def hand_in(*, session: Session, drafts: Mapping[int, str], now: datetime) -> bool:
    """Fixes its answers, and then marks them. False if it had been handed in already."""
    with learner_lock(session.owner_id):
        if is_first := keep_drafts(session=session, drafts=drafts):
            _change(session, handed_in_at=now)
    finish_marking(session=session, now=now)
    return is_first


def finish_marking(*, session: Session, now: datetime) -> None:
    """A few questions to a transaction, since on SQLite every learner waits for each.

    If that is cut short, whoever next opens the paper carries on.
    """
    while (handed_in_at := Options.of(session).handed_in_at) and not session.ended_at:
        with locked(session):
            session.refresh_from_db(fields=["moves_cards"])
            drafts = Options.of(session).drafts
            questions = open_questions(session, limit=QUESTIONS_PER_TRANSACTION)
            for exercise in questions:
                answer = _answer(exercise, drafts.get(exercise.position, ""), handed_in_at)
                submit_answer(exercise=exercise, answer=answer, now=now)
            if not questions:
                _change(session, drafts={})
                end_session(session=session, now=now)


def _answer(exercise: Exercise, draft: str, handed_in_at: datetime) -> Answer:
    """No clock runs on a question. Each has a share of the time, and none is taken to be slow."""
    session = exercise.session
    share = (handed_in_at - session.started_at).total_seconds() / max(session.expected, 1)
    seconds = min(share, exercise_types()[exercise.type].slow_seconds(exercise))
    return {
        "choice" if exercise.type == Choice.name else "answer": draft,
        "skipped": not draft,
        "answered_at": handed_in_at,
        "latency_ms": int(seconds * 1000),
    }


def _change(session: Session, **changes: object) -> None:
    session.options = Options.of(session).model_copy(update=changes).model_dump(mode="json")
    session.save(update_fields=["options"])
