from uuid import UUID

from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest
from apps.practice.access import owned_exercise
from apps.practice.models import Attempt, Exercise, Session

from .exercises import Translate
from .models import JournalEntry
from .planners import TranslationPlanner


def owned_test(request: LearnerRequest, session_id: UUID) -> Session:
    """Test Me, or a session of another kind that waits for a sentence."""
    asks_sentences = Q(kind=TranslationPlanner.kind) | Q(upcoming_sentence__isnull=False)
    return get_object_or_404(request.user.sessions.filter(asks_sentences), uuid=session_id)


def owned_translation(request: LearnerRequest, exercise_id: UUID) -> Exercise:
    exercise = owned_exercise(request, exercise_id)
    if exercise.type != Translate.name:
        raise Http404
    return exercise


def owned_attempt(request: LearnerRequest, exercise_id: UUID) -> Attempt:
    return get_object_or_404(Attempt, exercise=owned_translation(request, exercise_id))


def owned_entry(request: LearnerRequest, entry_id: UUID) -> JournalEntry:
    return get_object_or_404(JournalEntry, uuid=entry_id, track__in=request.user.tracks.all())
