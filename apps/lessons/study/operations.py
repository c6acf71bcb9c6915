from dataclasses import asdict
from datetime import datetime
from random import Random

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
        agenda = [asdict(_entry(step, now)) for step in steps]
        return start_session(
            learner=learner,
            kind=LessonPlanner.kind,
            deck=deck,
            reference=deck.uuid,
            options=asked | {"agenda": agenda},
            budget_count=len(agenda),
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
    return Entry(ask.template.template_id, [each.key for each in step.points], run)
