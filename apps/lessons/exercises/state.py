"""Keeps an open exercise's hint, clock and revealed lines across reloads and devices."""

from datetime import datetime

from django import forms

from apps.accounts.locking import learner_lock
from apps.practice.models import Exercise

from ..models import ExerciseState

MAX_LINES = 10_000


class StateForm(forms.Form):
    hint_shown = forms.BooleanField(required=False)
    clock_started = forms.BooleanField(required=False)
    lines_revealed = forms.IntegerField(required=False, min_value=0, max_value=MAX_LINES)
    missed_lines = forms.RegexField(r"^[0-9 ]*\Z", required=False, max_length=MAX_LINES)


def state_of(exercise: Exercise) -> ExerciseState:
    stored = ExerciseState.objects.filter(exercise=exercise).first()
    return stored or ExerciseState(exercise=exercise)


def advance_state(
    *,
    exercise: Exercise,
    hint_shown: bool,
    clock_started: bool,
    lines_revealed: int | None,
    missed_lines: str,
    now: datetime,
) -> None:
    """It only moves forward, because requests arrive out of order and from stale pages."""
    with learner_lock(exercise.session.owner_id):
        state = state_of(exercise)
        state.hint_shown |= hint_shown
        if clock_started and state.clock_started_at is None:
            state.clock_started_at = now
        if lines_revealed and lines_revealed >= state.lines_revealed:
            state.lines_revealed, state.missed_lines = lines_revealed, missed_lines
        state.save()
