from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .models import SavedSearch


def owned_search(request: LearnerRequest, search_id: UUID) -> SavedSearch:
    return get_object_or_404(request.user.saved_searches, uuid=search_id)
