from collections.abc import Collection, Mapping
from datetime import datetime
from random import Random

from apps.accounts.locking import learner_lock
from apps.memory.models import Card

from ..card_sets import OPTION, CardSet
from ..exercises.choice import Choice
from ..models import Exercise, Session
from ..operations.answers import submit_answer
from ..operations.sessions import end_session, exercise_from, locked, start_session
from ..registry import exercise_types
from .drawing import draw
from .planner import Options, PracticeTest
from .queries import open_questions


class NoQuestions(Exception):
    """The message says why."""


def set_paper(
    *, card_set: CardSet, count: int, ways: Collection[str], moves_cards: bool, now: datetime
) -> Session:
    """Raises `NoQuestions`. The slow part, drawing them, is done before the lock is taken."""
    rng, learner = Random(), card_set.learner
    plans, shortfall = draw(card_set, count=count, ways=ways, now=now, rng=rng)
    with learner_lock(learner.pk):
        drawn = Card.objects.filter(id__in=[plan.card.pk for plan in plans])
        still_there = set(drawn.values_list("id", flat=True))
        plans = [plan for plan in plans if plan.card.pk in still_there]
        if not plans:
            raise NoQuestions(f"These cards make no such question. {shortfall or ''}")
        if card_set.deck:
            card_set.deck.refresh_from_db(fields=["bin_entry"])
        session = start_session(
            learner=learner,
            kind=PracticeTest.kind,
            deck=card_set.deck,
            options={OPTION: card_set.fields} | Options(shortfall=shortfall).model_dump(),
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
        if not session.ended_at:
            _change(session, drafts=Options.of(session).drafts | dict(drafts))
        return not session.ended_at


def open_key(*, session: Session) -> None:
    """Answers that are given with the key at hand say nothing of memory, and so move no card."""
    with locked(session):
        if not session.ended_at:
            session.moves_cards = False
            session.save(update_fields=["moves_cards"])
            _change(session, key_seen=True)


def hand_in(*, session: Session, drafts: Mapping[int, str], now: datetime) -> bool:
    """Marks every question whose card is still there. False if it had been handed in already."""
    with locked(session):
        if session.ended_at:
            return False
        given = Options.of(session).drafts | dict(drafts)
        questions = open_questions(session)
        seconds_each = (now - session.started_at).total_seconds() / max(len(questions), 1)
        for exercise in questions:
            # No clock runs on a question, so none may be taken for a slow answer.
            seconds = min(seconds_each, exercise_types()[exercise.type].slow_seconds(exercise))
            field = "choice" if exercise.type == Choice.name else "answer"
            draft = given.get(exercise.position, "")
            answer = {field: draft, "skipped": not draft, "latency_ms": int(seconds * 1000)}
            submit_answer(exercise=exercise, answer=answer, now=now)
        _change(session, drafts={})
        end_session(session=session, now=now)
    return True


def _change(session: Session, **changes: object) -> None:
    session.options = Options.of(session).model_copy(update=changes).model_dump(mode="json")
    session.save(update_fields=["options"])
