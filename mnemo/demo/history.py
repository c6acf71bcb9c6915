"""Studies through the real runner, in the past, and never calls a model."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import Any

from apps.accounts.locking import learner_lock
from apps.drills.operations import start_test, use_built_in_sentences
from apps.leitner.operations import open_session
from apps.leitner.planners.decks import Practise
from apps.leitner.planners.review import DailyReview, Mode
from apps.lessons.exercises.catalogue import templates_for
from apps.lessons.study.operations import start_lesson
from apps.lessons.study.tuning import Tuning
from apps.memory.schedulers import Rating
from apps.practice.models import Exercise, Session
from apps.practice.operations.answers import submit_answer
from apps.practice.operations.sessions import advance

from .material import Material

DAYS = 28
DAYS_OFF = {3, 9, 10, 16, 22}
TEST_ME_DAYS = {5, 8, 12}
POEM_DAYS = {2, 4, 6}
RECALL = 0.88
TYPED_TEMPLATES = {"fill_blank": 3, "line_prompt": 2}
MIX_UP = {"wissen": "kennen"}


def simulate_study(*, material: Material, now: datetime) -> None:
    """Up to yesterday, which ends in a mix-up for Mnemo to ask about."""
    rng = Random(0)
    for days_ago in range(DAYS, 0, -1):
        if days_ago not in DAYS_OFF:
            with learner_lock(material.verbs.owner_id):
                _study_a_day(material, days_ago, now - timedelta(days=days_ago), rng)


def _study_a_day(material: Material, days_ago: int, now: datetime, rng: Random) -> None:
    learner = material.verbs.owner
    options = {"mode": Mode.USUAL.value}
    _sit(open_session(learner=learner, kind=DailyReview.kind, options=options, now=now), rng)
    if days_ago in TEST_ME_DAYS:
        session = start_test(track=material.track, prompts=4, now=now)
        use_built_in_sentences(session=session)
        _sit(session, rng)
    if days_ago in POEM_DAYS:
        mix = dict.fromkeys(templates_for(material.poem.form), 0) | TYPED_TEMPLATES
        tuning = replace(Tuning.of(material.poem), mix=mix)
        _sit(start_lesson(lesson=material.poem, tuning=tuning, rng=rng, now=now), rng)
    if days_ago == 1:
        session = open_session(learner=learner, kind=Practise.kind, deck=material.verbs, now=now)
        _sit(session, rng, mix_ups=MIX_UP)


def _sit(session: Session, rng: Random, *, mix_ups: Mapping[str, str] = {}) -> None:
    now, left = session.started_at, dict(mix_ups)
    while isinstance(exercise := advance(session=session, now=now).asking, Exercise):
        now += timedelta(seconds=rng.randint(3, 12))
        response = _response(exercise, knows=rng.random() < RECALL)
        if mistaken := left.pop(exercise.content.get("answer", {}).get("text"), None):
            response = {"answer": mistaken}
        submit_answer(exercise=exercise, answer=response, now=now)


def _response(exercise: Exercise, *, knows: bool) -> dict[str, Any]:
    content = exercise.content
    if "answer" not in content:  # It only shows something.
        return {}
    if "buttons" in content:
        return {"rating": Rating.GOOD if knows else Rating.AGAIN}
    return {"answer": content["answer"]["text"]} if knows else {"give_up": True}
