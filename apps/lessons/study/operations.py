from dataclasses import asdict
from datetime import datetime
from random import Random
from typing import Any

from apps.llm.endpoint import model_is_configured
from apps.llm.operations import start_run
from apps.practice.models import Session
from apps.practice.operations.sessions import return_to, start_session
from apps.practice.queries import unfinished_today

from ..creation.writing import locked_lesson
from ..exercises.jobs import WRITE_DISTRACTORS, ChoiceQuestion
from ..exercises.syllabus import Syllabus
from ..models import Lesson
from .agenda import Agenda, Step
from .planner import Entry, LessonPlanner
from .tuning import Tuning


def start_lesson(
    *,
    lesson: Lesson,
    now: datetime,
    tuning: Tuning | None = None,
    section: int | None = None,
    rng: Random | None = None,
) -> Session:
    """Carries on with today's unfinished session, if it was asked for in the same way."""
    with locked_lesson(lesson) as lesson:
        deck, learner = lesson.deck, lesson.deck.owner
        tuning = tuning or Tuning.of(lesson)
        last = unfinished_today(learner, now, kind=LessonPlanner.kind, deck=deck)
        asked = {"tuning": asdict(tuning), "section": section}
        if last and all(last.options.get(name) == value for name, value in asked.items()):
            return return_to(session=last, now=now)

        steps = Agenda(Syllabus(lesson, now), tuning, now, rng or Random()).draw(section)
        return _start(lesson, steps, asked, now)


def start_todays_part(*, lesson: Lesson, new: int, at_most: int | None, now: datetime) -> Session:
    """Asks what is waiting and no more, however long the lesson's own sessions are."""
    with locked_lesson(lesson) as lesson:
        tuning = Tuning.of(lesson)
        agenda = Agenda(Syllabus(lesson, now), tuning, now, Random())
        steps = agenda.draw_for_today(new=new, at_most=at_most)
        return _start(lesson, steps, {"tuning": asdict(tuning)}, now)


def _start(lesson: Lesson, steps: list[Step], options: dict[str, Any], now: datetime) -> Session:
    return start_session(
        learner=lesson.deck.owner,
        kind=LessonPlanner.kind,
        deck=lesson.deck,
        reference=lesson.deck.uuid,
        options=options | {"agenda": [asdict(_entry(step, now)) for step in steps]},
        budget_count=len(steps),
        now=now,
    )


def _entry(step: Step, now: datetime) -> Entry:
    ask, point = step.ask, step.points[0]
    run = None
    wants_choices = (ask.template.validator, ask.config.distractors) == ("choice", "model")
    if wants_choices and model_is_configured():
        question = ChoiceQuestion(
            question=ask.prompt(point), answer=ask.answer(point), count=ask.config.choices - 1
        )
        owner = ask.syllabus.lesson.deck.owner
        run = str(start_run(job=WRITE_DISTRACTORS, data=question, owner=owner, now=now).uuid)
    return Entry(ask.template.template_id, [each.key for each in step.points], run, step.questions)
