from io import BytesIO
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from apps.accounts.http import LearnerRequest
from apps.content.access import owned_deck

from ..access import owned_export
from ..account.downloads import DOWNLOADS
from ..exporters import FORMATS
from .names import file_name
from .operations import start_export
from .queries import file_of, is_small


@require_GET
@never_cache
def export_account(request: LearnerRequest, extension: str) -> HttpResponse:
    if extension not in DOWNLOADS:
        raise Http404
    job = start_export(owner=request.user, deck=None, format=extension, now=timezone.now())
    return redirect("jobs:job", job.uuid)


@require_GET
@never_cache
def export_deck(request: LearnerRequest, deck_id: UUID, extension: str) -> HttpResponse:
    deck, now = owned_deck(request, deck_id), timezone.now()
    if (export := FORMATS.get(extension)) is None:
        raise Http404
    if not (export.is_text and is_small(deck)):
        job = start_export(owner=request.user, deck=deck, format=extension, now=now)
        return redirect("jobs:job", job.uuid)
    file = BytesIO()
    export.write(deck, file, now)
    disposition = content_disposition_header(True, file_name(deck, export.extension, now))
    return HttpResponse(
        export.download_prefix + file.getvalue(),
        content_type=export.content_type,
        headers={"Content-Disposition": disposition},
    )


@require_GET
@never_cache
def show_export(request: LearnerRequest, job_id: UUID) -> HttpResponse:
    job = owned_export(request, job_id)
    context = {"job": job, "file": file_of(job, timezone.now())}
    return render(request, "portability/export.html", context)
