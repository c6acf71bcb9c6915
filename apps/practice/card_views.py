"""What the card player asks of the server. All of it is data, and the player shows it."""

from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.accounts.outbox import refused

from .access import owned_card_session
from .batches import Recap, asked_again, next_batch, recap
from .exercises.base import TryAgain
from .forms import AgainForm, BatchForm
from .models import Attempt, Exercise, Verdict
from .operations.answers import InvalidAnswer, cleaned, undo_answer
from .operations.tickets import answer_ticket, session_named
from .planning import ANSWERS_BEFORE_A_MISS_RETURNS
from .questions import question_of
from .registry import batch_planners, exercise_types


@locks_itself  # It writes nothing.
@gzip_page
@require_POST
def batch(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session, now = owned_card_session(request, session_id), timezone.now()
    form = BatchForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Unknown cards.")
    in_hand, data = form.cleaned_data["in_hand"], {}
    if form.cleaned_data["recap"]:
        so_far = recap(session, now)
        opened = [exercise.asked_id for exercise in so_far.openers]
        data = _recap_data(so_far, usual=asked_again(session, opened, now))
        in_hand += opened
    planned = next_batch(session, now, in_hand=in_hand)
    questions = [question_of(exercise) for exercise in planned.exercises]
    data |= {"hasMore": planned.has_more, "missGap": ANSWERS_BEFORE_A_MISS_RETURNS}
    return JsonResponse(data | {"questions": questions})


@locks_itself
@require_POST
def again(request: LearnerRequest) -> HttpResponse:
    """Questions on some cards as they read now, after an edit."""
    now = timezone.now()
    try:
        fields = cleaned(AgainForm(request.POST))
        session = session_named(request.user, fields, now)
    except InvalidAnswer as refusal:
        return refused(" ".join(refusal.args))
    exercises = asked_again(session, fields["cards"], now)
    return JsonResponse({"questions": [question_of(exercise) for exercise in exercises]})


@locks_itself  # On SQLite, every learner would wait while the reply is rendered.
@require_POST
def answer(request: LearnerRequest) -> HttpResponse:
    now = timezone.now()
    try:
        attempt = answer_ticket(learner=request.user, answer=request.POST, now=now)
    except InvalidAnswer as refusal:
        return refused(" ".join(refusal.args))
    except TryAgain as note:
        return JsonResponse({"tryAgain": " ".join(note.args)})
    exercise = attempt.exercise
    data: dict[str, Any] = {"verdict": attempt.verdict}
    # A device that has marked an answer correct itself is already showing all that there is to say.
    is_known = "marked_correct" in request.POST and attempt.verdict == Verdict.CORRECT
    if exercise_types()[exercise.type].verdict_template and not is_known:
        context = {"attempt": attempt, "session": exercise.session, "content": exercise.content}
        data["judgement"] = render_to_string("practice/cards/_judgements.html", context)
    if attempt.verdict == Verdict.WRONG and exercise.card_id:
        for returning in asked_again(exercise.session, [exercise.card_id], now):
            data["again"] = question_of(returning)
    return JsonResponse(data)


@require_POST
def undo(request: LearnerRequest, attempt_id: UUID) -> HttpResponse:
    answers = Attempt.objects.filter(
        exercise__session__owner=request.user, exercise__session__kind__in=batch_planners()
    )
    attempt = get_object_or_404(answers.select_related("exercise__session"), uuid=attempt_id)
    undo_answer(exercise=attempt.exercise, now=timezone.now())
    return HttpResponse(status=204)


def _recap_data(so_far: Recap, *, usual: list[Exercise]) -> dict[str, Any]:
    turns = [
        {
            "card": turn.card_id,
            "outcome": "wrong" if turn.verdict == Verdict.WRONG else "right",
            "id": so_far.answer_ids.get(turn.position, ""),
        }
        for turn in so_far.turns
    ]
    return {
        "expected": so_far.expected,
        "turns": turns,
        "again": [question_of(exercise) for exercise in (*so_far.asked_again, *usual)],
        "openers": [question_of(exercise) for exercise in so_far.openers],
    }
