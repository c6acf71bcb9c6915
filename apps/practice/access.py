from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest
from apps.content.access import owned_deck

from .card_sets import CardSet, CardSetForm
from .models import Exercise, Judgement, Session
from .registry import batch_planners, planners


def owned_session(request: LearnerRequest, session_id: UUID) -> Session:
    return get_object_or_404(request.user.sessions, uuid=session_id)


def owned_played_session(request: LearnerRequest, session_id: UUID) -> Session:
    """One that gives a verdict after each answer."""
    session = owned_session(request, session_id)
    _refuse_paper(session)
    return session


def owned_card_session(request: LearnerRequest, session_id: UUID) -> Session:
    """One that is planned in batches."""
    return get_object_or_404(request.user.sessions, uuid=session_id, kind__in=batch_planners())


def owned_card_set(request: LearnerRequest, fields: QueryDict) -> CardSet:
    """Others' items and sessions name no card in it."""
    form = CardSetForm(fields)
    if not form.is_valid():
        raise BadRequest("Unknown cards.")
    deck_id = form.cleaned_data["deck"]
    return form.card_set(request.user, owned_deck(request, deck_id) if deck_id else None)


def owned_exercise(request: LearnerRequest, exercise_id: UUID) -> Exercise:
    exercises = Exercise.objects.filter(session__owner=request.user).select_related("session")
    exercise = get_object_or_404(exercises, uuid=exercise_id)
    exercise.session.owner = request.user
    _refuse_paper(exercise.session)
    return exercise


def owned_judgement(request: LearnerRequest, judgement_id: UUID) -> Judgement:
    judgements = Judgement.objects.filter(card__owner=request.user)
    related = judgements.select_related("attempt__exercise__session__owner", "card__item")
    return get_object_or_404(related, uuid=judgement_id)


def _refuse_paper(session: Session) -> None:
    if planners()[session.kind].own_page:
        raise Http404
