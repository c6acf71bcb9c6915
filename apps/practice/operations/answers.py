"""Taking an answer, and taking it back."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django import forms

from apps.accounts.locking import learner_lock
from apps.memory.models import Card

from ..exercises.base import Answer, TryAgain
from ..forms import MAX_LATENCY_MS, CircumstancesForm
from ..grading import Grade, Ruling
from ..models import Attempt, Exercise, Method, Verdict
from ..registry import exercise_types
from .judgements import overturn, record_grade, withdraw
from .sessions import withdraw_open_exercise

# Building a query takes longer than running it, so what is the same for every answer is built once.
_ATTEMPT_IDS = Attempt.objects.values_list("pk")
_POSITIONS = (
    Exercise.objects.filter(withdrawn=False)
    .order_by("-position")
    .values_list("position", flat=True)
)


class InvalidAnswer(Exception):
    """The messages say what is wrong with it."""


def submit_answer(*, exercise: Exercise, answer: Answer, now: datetime) -> Attempt:
    """Counts an answer as of when it was given, whatever has become of its session or card.

    The same `answer_id` again gets the first attempt back, and so does an answer with none to an
    exercise that has one. An unsaved exercise joins the end of its session. Raises
    `InvalidAnswer` or `TryAgain`, having saved nothing.
    """
    return take_answer(exercise, answer, cleaned(CircumstancesForm(answer)), now)


def take_answer(
    exercise: Exercise,
    answer: Answer,
    circumstances: dict[str, Any],
    now: datetime,
    own_verdict: Verdict | None = None,
    *,
    held: Card | None = None,
) -> Attempt:
    """The learner's `own_verdict` stands over the checker's. `held` is as in `record_review`."""
    answer_id, latency_ms = circumstances["answer_id"], circumstances["latency_ms"]
    answered_at = min(max(circumstances["answered_at"] or now, exercise.shown_at), now)
    if latency_ms is None:
        latency_ms = int((answered_at - exercise.shown_at).total_seconds() * 1000)
    with learner_lock(exercise.session.owner_id):
        first_id = _first_answer_to(exercise)
        attempt = _sent_before(answer_id or first_id, exercise)
        if attempt is None:
            exercise_type = exercise_types()[exercise.type]
            attempt = Attempt(
                uuid=answer_id or uuid4(),
                exercise=_copy_of(exercise, withdrawn=True) if first_id else exercise,
                response={},
                answered_at=answered_at,
                received_at=now,
                latency_ms=min(max(latency_ms, 0), MAX_LATENCY_MS),
                confidence=circumstances["confidence"],
                hint_used=circumstances["hint_used"] or exercise_type.hint_was_shown(exercise),
                skipped=circumstances["skipped"],
                timed_out=circumstances["timed_out"],
            )
            grade = _grade(attempt, answer, own_verdict)
            if attempt.exercise.pk is None:
                _save(attempt.exercise)
            record_grade(attempt=attempt, grade=grade, now=now, answer_id=answer_id, held=held)
            exercise_type.answered(attempt)
        if own_verdict and attempt.verdict != own_verdict:
            for judgement in attempt.standing_judgements:
                overturn(judgement=judgement, verdict=own_verdict, now=now)
    return attempt


def void_answer(*, exercise: Exercise, now: datetime) -> bool:
    """Makes an answer count for nothing, in its cards and its session. False if none stood."""
    with learner_lock(exercise.session.owner_id):
        attempt = Attempt.objects.filter(exercise=exercise, undone=False).first()
        if attempt is None:
            return False
        withdraw(attempt=attempt, now=now)
        attempt.undone = True
        attempt.save(update_fields=["undone"])
    return True


def undo_answer(*, exercise: Exercise, now: datetime) -> None:
    """Takes back an answer, so that its card is planned again. A second undo does nothing."""
    session = exercise.session
    with learner_lock(session.owner_id):
        if void_answer(exercise=exercise, now=now):
            withdraw_open_exercise(session)
            session.ended_at = None
            session.save(update_fields=["ended_at"])


def _first_answer_to(exercise: Exercise) -> UUID | None:
    """Also notices that the exercise's card has gone since it was read."""
    if exercise.pk is None:
        return None
    stored = Exercise.objects.values_list("card", "attempt__uuid")
    exercise.card_id, answer_id = stored.get(pk=exercise.pk)
    return answer_id


def _grade(attempt: Attempt, answer: Answer, own_verdict: Verdict | None) -> Grade:
    exercise = attempt.exercise
    if attempt.skipped:
        return Grade([Ruling(exercise.asked_id, Verdict.NOT_TESTED, "skipped")], Method.SELF)
    exercise_type = exercise_types()[exercise.type]
    attempt.response = cleaned(exercise_type.form(exercise, answer))
    try:
        return exercise_type.grade(attempt)
    except TryAgain:
        if own_verdict is None:
            raise
        return Grade([Ruling(exercise.asked_id, own_verdict)], Method.SELF)


def _save(exercise: Exercise) -> None:
    if not exercise.position:
        last = _POSITIONS.filter(session=exercise.session_id)[:1]
        exercise.position = next(iter(last), 0) + 1
    exercise.save()


def _sent_before(answer_id: UUID | None, exercise: Exercise) -> Attempt | None:
    if answer_id is None or not _ATTEMPT_IDS.filter(uuid=answer_id):
        return None
    attempt = Attempt.objects.select_related("exercise").get(uuid=answer_id)
    if attempt.exercise.session_id != exercise.session_id:
        raise InvalidAnswer("Another answer has this one’s id. Answer again.")
    attempt.exercise.session = exercise.session
    return attempt


def _copy_of(exercise: Exercise, **changes: Any) -> Exercise:
    """The same question, to take another answer."""
    names = ("session", "position", "type", "card_id", "content", "shown_at")
    return Exercise(**{name: getattr(exercise, name) for name in names} | changes)


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise InvalidAnswer(*(message for errors in form.errors.values() for message in errors))
    return form.cleaned_data
