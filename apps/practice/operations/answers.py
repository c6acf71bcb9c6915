"""Taking an answer, and taking it back."""

from datetime import datetime
from typing import Any

from django import forms
from django.db import transaction

from ..exercises.base import Answer
from ..forms import MAX_LATENCY_MS, CircumstancesForm
from ..grading import Grade, Ruling
from ..models import Attempt, Exercise, Method, Session, Verdict
from ..registry import exercise_types
from .judgements import record_grade, withdraw
from .sessions import lock


class InvalidAnswer(Exception):
    def __init__(self, form: forms.Form) -> None:
        super().__init__(*(message for errors in form.errors.values() for message in errors))


@transaction.atomic
def submit_answer(*, exercise: Exercise, answer: Answer, now: datetime) -> Attempt:
    """A double click, a retry or a second tab gets the first attempt back.

    Raises `InvalidAnswer` or `TryAgain`, having saved nothing.
    """
    lock(exercise.session)
    for first in Attempt.objects.filter(exercise=exercise):
        first.exercise = exercise
        return first

    exercise_type = exercise_types()[exercise.type]
    circumstances = _cleaned(CircumstancesForm(answer))
    latency_ms = circumstances.pop("latency_ms")
    if latency_ms is None:
        latency_ms = int((now - exercise.shown_at).total_seconds() * 1000)
    attempt = Attempt(
        exercise=exercise,
        response={},
        answered_at=now,
        latency_ms=min(max(latency_ms, 0), MAX_LATENCY_MS),
        **circumstances,
    )
    if attempt.skipped:
        grade = Grade([Ruling(exercise.card_id, Verdict.NOT_TESTED, "skipped")], Method.SELF)
    else:
        attempt.response = _cleaned(exercise_type.form(exercise, answer))
        grade = exercise_type.grade(attempt)
    record_grade(attempt=attempt, grade=grade, now=now)
    exercise_type.answered(attempt)
    return attempt


@transaction.atomic
def void_answer(*, exercise: Exercise, now: datetime) -> bool:
    """Makes an answer count for nothing, in its cards and its session. False if none stood."""
    lock(exercise.session)
    attempt = Attempt.objects.filter(exercise=exercise, undone=False).first()
    if attempt is None:
        return False
    withdraw(attempt=attempt, now=now)
    attempt.undone = True
    attempt.save(update_fields=["undone"])
    return True


@transaction.atomic
def undo_answer(*, exercise: Exercise, now: datetime) -> None:
    """Takes back the answer to an exercise, and asks it again. A second undo does nothing."""
    if void_answer(exercise=exercise, now=now):
        _ask_again(exercise.session, exercise, now)


def _ask_again(session: Session, exercise: Exercise, now: datetime) -> None:
    session.exercises.filter(attempt=None).delete()
    session.exercises.create(
        position=session.exercises.latest("position").position + 1,
        type=exercise.type,
        card_id=exercise.card_id,
        content=exercise.content,
        shown_at=now,
    )
    session.ended_at = None
    session.save(update_fields=["ended_at"])


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise InvalidAnswer(form)
    return form.cleaned_data
