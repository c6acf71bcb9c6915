"""Serves a learner's media."""

from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from apps.accounts.http import LearnerRequest
from apps.jobs.downloads import file_response

from .access import owned_media
from .media import open_media
from .models import Media

# Opened on its own, an SVG is a document. This lets it draw itself and no more.
INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
A_YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(private=True, max_age=A_YEAR, immutable=True)
def media(request: LearnerRequest, digest: UUID) -> HttpResponseBase:
    return media_response(request, owned_media(request, digest))


def media_response(request: HttpRequest, row: Media) -> HttpResponseBase:
    response = file_response(
        request, open_media(row), size=row.size, content_type=row.content_type, is_played=True
    )
    response["Content-Security-Policy"] = INERT
    return response
