from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .causes import Cause
from .models import ErrorEpisode, Intervention
from .queries import episodes_of, interventions_of


def owned_episode(request: LearnerRequest, episode_id: UUID) -> ErrorEpisode:
    return get_object_or_404(episodes_of(request.user), uuid=episode_id)


def owned_intervention(request: LearnerRequest, intervention_id: UUID) -> Intervention:
    return get_object_or_404(interventions_of(request.user), uuid=intervention_id)


def owned_mending(request: LearnerRequest, intervention_id: UUID) -> Intervention:
    """The intervention of a faulty item."""
    owned = interventions_of(request.user).filter(cause=Cause.FAULTY)
    return get_object_or_404(owned, uuid=intervention_id)
