from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.accounts.outbox import as_refusal
from apps.accounts.submissions import safe_to_repeat
from apps.content.limits import MAX_ACCEPTED_ANSWERS, MAX_ACCEPTED_LENGTH
from apps.content.operations import accept_answer

from .access import owned_exercise, owned_judgement, owned_played_session, owned_session
from .exercises.base import TryAgain
from .forms import OverturnForm
from .history import history_of
from .models import Attempt
from .operations.answers import InvalidAnswer, submit_answer
from .operations.judgements import overturn
from .operations.sessions import end_session
from .player import show_exercise, show_next, show_outcome
from .queries import answer_awaiting_next, answer_to_keep
from .registry import batch_planners, planners


@never_cache
@require_GET
def session(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session, now = owned_session(request, session_id), timezone.now()
    if own_page := planners()[session.kind].own_page:
        return redirect(own_page, session.uuid)
    planner = batch_planners().get(session.kind)
    if planner and not session.ended_at and not planner.has_lost_deck(session):
        stock_deck = session.deck if planner.can_use_stock(session) else None
        context = {"session": session, "title": planner.title(session), "stock_deck": stock_deck}
        return render(request, "practice/cards/player.html", context)
    if attempt := answer_awaiting_next(session):
        return show_outcome(request, attempt, now)
    return show_next(request, session, now)


@locks_itself  # On SQLite, every learner would wait while the page is rendered.
@require_POST
def next_exercise(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session, now = owned_played_session(request, session_id), timezone.now()
    return show_next(request, session, now)


@require_POST
def finish(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session, now = owned_played_session(request, session_id), timezone.now()
    end_session(session=session, now=now)
    return show_next(request, session, now)


@safe_to_repeat
@locks_itself
@require_POST
def answer(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    exercise, now = owned_exercise(request, exercise_id), timezone.now()
    try:
        attempt = submit_answer(exercise=exercise, answer=request.POST, now=now)
    except (InvalidAnswer, TryAgain) as refusal:
        history, note = history_of(exercise.session), " ".join(refusal.args)
        page = show_exercise(request, exercise, history, answer=request.POST, note=note)
        return as_refusal(page, note)
    return show_outcome(request, attempt, now)


@require_GET
def verdict(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    attempt = get_object_or_404(Attempt, exercise=owned_exercise(request, exercise_id))
    return show_outcome(request, attempt, timezone.now())


@require_POST
def overturn_verdict(request: LearnerRequest, judgement_id: UUID) -> HttpResponse:
    judgement, now = owned_judgement(request, judgement_id), timezone.now()
    form = OverturnForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Unknown verdict.")
    overturn(judgement=judgement, verdict=form.cleaned_data["verdict"], now=now)
    return show_outcome(request, judgement.attempt, now)


@require_POST
def keep_answer(request: LearnerRequest, judgement_id: UUID) -> HttpResponse:
    judgement = owned_judgement(request, judgement_id)
    card, typed = judgement.card, answer_to_keep(judgement)
    kept = not typed or accept_answer(item=card.item, direction=card.variant, answer=typed)
    context = {"kept": kept, "most": MAX_ACCEPTED_ANSWERS, "longest": MAX_ACCEPTED_LENGTH}
    response = render(request, "practice/_kept.html", context)
    return trigger_client_event(response, "answer-accepted")
