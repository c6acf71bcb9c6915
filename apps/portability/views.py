"""The Import page, and an upload's preview, progress and report."""

from dataclasses import replace
from http import HTTPStatus
from typing import IO, cast
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import ignores_hold, locks_itself
from apps.content.access import deck_in_query
from apps.content.models import Deck
from apps.content.queries import deck_named
from apps.jobs.models import Job
from apps.jobs.operations import end_if_dead

from .access import owned_upload
from .forms import AnnouncementForm, PartForm, UploadForm
from .importers import check_file, importer_for
from .importers.base import Incoming, Options
from .models import Upload
from .operations import (
    PART_BYTES,
    add_part,
    begin_upload,
    check_upload,
    discard_upload,
    keep_upload,
    reopen_preview,
    start_import,
)
from .outcomes import UnusableFileError

REPORT_ROWS_PER_PAGE = 100


@locks_itself
def choose_file(request: LearnerRequest) -> HttpResponse:
    deck = deck_in_query(request)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        incoming = Incoming(owner=request.user, options=_into(deck), **form.cleaned_data)
        try:
            summary = check_file(incoming)
        except UnusableFileError as error:
            form.add_error(None, str(error))
        else:
            upload = keep_upload(incoming=replace(incoming, summary=summary), now=timezone.now())
            return redirect("portability:upload", upload.uuid)
    context = {"form": form, "deck": deck, "part_bytes": PART_BYTES}
    return render(request, "portability/import.html", context)


@require_POST
def announce(request: LearnerRequest) -> HttpResponse:
    """A large file comes in parts, so that no request nears a host's time limit."""
    form, options = AnnouncementForm(request.POST), _into(deck_in_query(request))
    if not form.is_valid():
        problem = next(iter(form.errors.values()))[0]
        return JsonResponse({"problem": problem}, status=HTTPStatus.BAD_REQUEST)
    name = form.cleaned_data["name"]
    upload = begin_upload(owner=request.user, name=name, options=options, now=timezone.now())
    addresses = {"parts": "portability:part", "preview": "portability:upload"}
    return JsonResponse({key: reverse(to, args=[upload.uuid]) for key, to in addresses.items()})


@locks_itself
@require_POST
def receive_part(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    upload, form = owned_upload(request, upload_id), PartForm(request.GET)
    is_octets = request.content_type == "application/octet-stream"
    # As a stream: `request.body` would stay in memory until garbage was next collected.
    body = cast(IO[bytes], request)
    if is_octets and form.is_valid() and add_part(upload, body, **form.cleaned_data):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponse(status=HTTPStatus.BAD_REQUEST)


@ignores_hold
@locks_itself
def show_upload(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    """The preview, then the progress, then the report."""
    upload = owned_upload(request, upload_id)
    if upload.job is None:
        return _refusal(request, upload) or _preview(request, upload)
    end_if_dead(job=upload.job, now=timezone.now())
    if upload.job.status == Job.Status.DONE:
        upload.refresh_from_db()
        return _report(request, upload)
    return render(request, "portability/running.html", {"upload": upload, "job": upload.job})


@require_POST
def reopen(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    reopen_preview(upload=owned_upload(request, upload_id), now=timezone.now())
    return redirect("portability:upload", upload_id)


@require_POST
def cancel(request: LearnerRequest, upload_id: UUID) -> HttpResponse:
    discard_upload(upload=owned_upload(request, upload_id), now=timezone.now())
    return redirect("portability:import")


def _into(deck: Deck | None) -> Options:
    return {"deck": str(deck.uuid)} if deck else {}


def _refusal(request: LearnerRequest, upload: Upload) -> HttpResponse | None:
    """A file that came in parts is first looked at here."""
    try:
        check_upload(upload=upload)
    except UnusableFileError as error:
        discard_upload(upload=upload, now=timezone.now())
        messages.error(request, str(error))
        deck = upload.options.get("deck")
        return redirect(reverse("portability:import", query={"deck": deck} if deck else None))
    return None


def _preview(request: LearnerRequest, upload: Upload) -> HttpResponse:
    incoming, error = Incoming.of(upload), ""
    preview = importer_for(incoming.file).preview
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
    rows = [*report.skipped, *report.duplicate_rows]
    page = Paginator(rows, REPORT_ROWS_PER_PAGE).get_page(request.GET.get("page"))
    skipped = report.skipped[page.start_index() - 1 : page.end_index()]
    context = {
        "upload": upload,
        "report": report,
        "deck": deck_named(request.user, report.decks[0]) if len(report.decks) == 1 else None,
        "page": page,
        "skipped": skipped,
        "duplicates": list(page)[len(skipped) :],
    }
    return render(request, "portability/report.html", context)
