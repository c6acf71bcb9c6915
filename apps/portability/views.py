from dataclasses import replace
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.access import deck_in_query, owned_deck
from apps.content.queries import deck_named

from .access import owned_upload
from .exporters import FORMATS
from .forms import UploadForm
from .importers import importer_for
from .importers.base import Incoming
from .models import Upload
from .operations import keep_upload, reopen_preview, start_import
from .outcomes import UnusableFileError

SKIPPED_A_PAGE = 100


@locks_itself
def choose_file(request: LearnerRequest) -> HttpResponse:
    deck = deck_in_query(request)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        options = {"deck": str(deck.uuid)} if deck else {}
        incoming = Incoming(owner=request.user, options=options, **form.cleaned_data)
        try:
            importer_for(incoming.data).preview(incoming, None)
        except UnusableFileError as error:
            form.add_error(None, str(error))
        else:
            upload = keep_upload(incoming=incoming, now=timezone.now())
            return redirect("portability:upload", upload.uuid)
    return render(request, "portability/import.html", {"form": form, "deck": deck})


@locks_itself
def show_upload(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    """The preview, then the progress, then the report."""
    upload = owned_upload(request, upload_id)
    if upload.status == Upload.Status.PREVIEW:
        return _preview(request, upload)
    has_stopped = upload.has_stopped(timezone.now())
    if upload.status == Upload.Status.RUNNING and not has_stopped:
        template = "portability/_progress.html" if request.htmx else "portability/running.html"
        return render(request, template, {"upload": upload})
    if request.htmx:
        return HttpResponseClientRefresh()
    if has_stopped:
        return render(request, "portability/stopped.html", {"upload": upload})
    return _report(request, upload)


@locks_itself
@require_POST
def retry(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    upload, now = owned_upload(request, upload_id), timezone.now()
    if upload.has_stopped(now) and "change" in request.POST:
        reopen_preview(upload=upload, now=now)
    elif upload.has_stopped(now):
        start_import(upload=upload, options=upload.options, now=now)
    return redirect("portability:upload", upload.uuid)


@require_POST
def cancel(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    owned_upload(request, upload_id).delete()
    return redirect("portability:import")


@require_safe
def export_deck(request: LearnerRequest, deck_id: UUID, extension: str) -> HttpResponse:
    deck = owned_deck(request, deck_id)
    if (export := FORMATS.get(extension)) is None:
        raise Http404
    name = f"{slugify(deck.name, allow_unicode=True) or 'deck'}.{extension}"
    return HttpResponse(
        export.download_prefix + export.write_deck(deck),
        content_type=export.content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _preview(request: LearnerRequest, upload: Upload) -> HttpResponse:
    incoming, error = Incoming.of(upload), ""
    preview = importer_for(incoming.data).preview
    try:
        form = preview(incoming, posted(request))
        if form.is_valid() and "start" in request.POST:
            start_import(upload=upload, options=form.chosen_options(), now=timezone.now())
            return redirect("portability:upload", upload.uuid)
        if form.is_valid():
            form = preview(replace(incoming, options=form.chosen_options()), None)
    except UnusableFileError as refusal:
        form, error = preview(replace(incoming, options={}), None), str(refusal)
    template = "portability/_preview.html" if request.htmx else "portability/preview.html"
    return render(request, template, {"upload": upload, "form": form, "error": error})


def _report(request: LearnerRequest, upload: Upload) -> HttpResponse:
    report = upload.report
    context = {
        "upload": upload,
        "report": report,
        "deck": deck_named(request.user, report.decks[0]) if len(report.decks) == 1 else None,
        "page": Paginator(report.skipped, SKIPPED_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "portability/report.html", context)
