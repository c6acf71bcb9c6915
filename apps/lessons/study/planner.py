"""Walks through the agenda that a session began with, showing each tidbit before testing it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from apps.practice.history import History, history_of
from apps.practice.models import Attempt, Judgement, Session
from apps.practice.planning import Plan, Planner, Progress, Waiting

from ..exercises.catalogue import templates_for
from ..exercises.jobs import WRITE_DISTRACTORS
from ..exercises.syllabus import Point, Syllabus
from ..exercises.types import LESSON_TYPES
from ..exercises.types.base import Ask
from ..exercises.types.introduction import Introduction
from ..models import Hints, Lesson
from .agenda import Step
from .queries import lesson_progress
from .summary import summarise
from .tuning import Tuning

SHOWN_TOGETHER = 3


@dataclass(frozen=True)
class Entry:
    """A step as a session's options keep it."""

    template_id: str
    cards: list[str]
    run: str | None = None
    """The run that writes its wrong choices."""
    questions: int = 1


class LessonPlanner(Planner):
    kind = "lesson"
    needs_deck = True
    summary_template = "lessons/study/_summary.html"

    def title(self, session: Session) -> str:
        return str(session.deck)

    def next(self, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
        lesson = Lesson.objects.select_related("deck__owner").get(deck=session.deck)
        syllabus = Syllabus(lesson, now)
        steps = _steps_left(session, syllabus)
        if not (first := next(steps, None)):
            return None
        number, step = first
        if unread := _to_introduce(step, (later for _, later in steps), syllabus):
            return Introduction.plan(syllabus, unread)

        ask = replace(step.ask, offers_hint=_offers_hint(session))
        run_id = Entry(**session.options["agenda"][number]).run
        if run_id and (run := session.owner.runs.filter(uuid=run_id).first()):
            if run.pending:
                return Waiting("lessons/study/_waiting.html", {"run": run})
            if run.succeeded:
                ask = replace(ask, model_distractors=WRITE_DISTRACTORS.output_of(run).choices)
        return ask.plan(step.points, step=number)

    def is_spent(self, session: Session, history: History) -> bool:
        return False  # The agenda is the budget, and reading spends none of it.

    def progress(self, session: Session, history: History) -> Progress:
        counts = [Entry(**fields).questions for fields in session.options["agenda"]]
        done = _steps_done(session)
        return Progress(sum(n for step, n in enumerate(counts) if step in done), sum(counts))

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        lesson = Lesson.objects.get(deck=session.deck)
        return {
            "answers": _answers(history_of(session)),
            "summary": summarise(session),
            "standing": lesson_progress(session.owner, now, lesson)[lesson.deck_id],
        }


def _answers(history: History) -> int:
    return sum(turn.type != Introduction.name for turn in history.turns)


def _steps_done(session: Session) -> set[int]:
    """An exercise from outside the agenda, such as a check on a repair, has no step."""
    answered = session.exercises.filter(attempt__isnull=False)
    return {step for step in answered.values_list("content__step", flat=True) if step is not None}


def _steps_left(session: Session, syllabus: Syllabus) -> Iterator[tuple[int, Step]]:
    """A step lapses if its template has gone, or a tidbit can no longer be asked that way."""
    tuning = Tuning(**session.options["tuning"])
    templates = templates_for(tuning.form)
    done = _steps_done(session)
    agenda = enumerate(session.options["agenda"])
    left = {number: Entry(**fields) for number, fields in agenda if number not in done}
    by_key = syllabus.by_key([key for entry in left.values() for key in entry.cards])
    for number, entry in left.items():
        points = [by_key[key] for key in entry.cards if key in by_key]
        if not points or entry.template_id not in templates:
            continue
        template = templates[entry.template_id]
        ask = Ask(template, tuning.config(template), syllabus, goal=tuning.goal)
        peers = [*points, *(each for point in points for each in syllabus.prerequisites(point))]
        if group := LESSON_TYPES[template.type].group(ask, points[0], peers):
            yield number, Step(ask, [each for each in group if each in points])


def _to_introduce(first: Step, later: Iterable[Step], syllabus: Syllabus) -> list[Point]:
    """What the first step needs shown: its whole stanza, or a few tidbits that are coming up."""
    if not (unread := _unread(first.points)):
        return []
    unread += _unread([point for step in later for point in step.points])
    in_order = sorted(set(unread), key=lambda point: point.index)
    return syllabus.passage(in_order[0]).points if syllabus.is_poem else in_order[:SHOWN_TOGETHER]


def _unread(points: list[Point]) -> list[Point]:
    judgements = Judgement.objects.filter(card__in=[point.card for point in points])
    shown = set(judgements.filter(attempt__skipped=False).values_list("card", flat=True).distinct())
    return [point for point in points if point.card.pk not in shown]


def _offers_hint(session: Session) -> bool:
    hints = Tuning(**session.options["tuning"]).hints
    used = Attempt.objects.filter(exercise__session=session, hint_used=True)
    return hints == Hints.ALWAYS or (hints == Hints.ONCE and not used.exists())


PLANNERS = [LessonPlanner()]
