"""Renders the study screen: the whole page, or for HTMX the part that changes."""

from datetime import datetime
from typing import Any
from uuid import uuid4

from django.http import HttpResponse
from django.shortcuts import render

from apps.accounts.http import LearnerRequest

from .exercises.base import Answer
from .history import History, history_of
from .models import Attempt, Exercise, Session
from .operations.sessions import Position, advance
from .planning import Waiting
from .queries import tally
from .registry import batch_planners, exercise_types, planners


def show_next(request: LearnerRequest, session: Session, now: datetime) -> HttpResponse:
    return show_position(request, session, advance(session=session, now=now), now)


def show_position(
    request: LearnerRequest, session: Session, position: Position, now: datetime
) -> HttpResponse:
    match position.asking:
        case Exercise() as exercise:
            return show_exercise(request, exercise, position.history)
        case Waiting(template, context):
            return _show(request, session, position.history, template, context)
    planner = planners()[session.kind]
    context = {"tally": tally(position.history)}
    if planner.has_lost_deck(session):
        return _show(request, session, position.history, "practice/_deck_gone.html", context)
    context |= planner.summary(session, now)
    return _show(request, session, position.history, planner.summary_template, context)


def show_exercise(
    request: LearnerRequest,
    exercise: Exercise,
    history: History,
    *,
    answer: Answer | None = None,
    note: str = "",
) -> HttpResponse:
    exercise_type = exercise_types()[exercise.type]
    context = {
        "exercise": exercise,
        "content": exercise.content,
        "question_template": exercise_type.template,
        "form": exercise_type.form(exercise, answer),
        "note": note,
        # Each showing has its own, so two devices that show one exercise give two answers.
        "answer_id": uuid4(),
    }
    return _show(request, exercise.session, history, "practice/_exercise.html", context)


def show_outcome(request: LearnerRequest, attempt: Attempt, now: datetime) -> HttpResponse:
    """The verdict on an answer or, where the learner was the judge, what comes next."""
    exercise, session = attempt.exercise, attempt.exercise.session
    exercise_type = exercise_types()[exercise.type]
    template = exercise_type.verdict_template
    if template is None or attempt.undone:
        return show_next(request, session, now)
    content = exercise_type.as_it_reads_now(exercise)
    context = {"attempt": attempt, "exercise": exercise, "content": content}
    return _show(request, session, history_of(session), template, context)


def _show(
    request: LearnerRequest,
    session: Session,
    history: History,
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    planner = planners()[session.kind]
    frame = {
        "session": session,
        "title": "Study" if planner.has_lost_deck(session) else planner.title(session),
        "progress": planner.progress(session, history),
        "has_answers": bool(history.turns),
        "has_own_undo": session.kind in batch_planners(),
        "player_template": template,
    }
    page = "practice/_player.html" if request.htmx else "practice/session.html"
    return render(request, page, frame | context)
