"""A job's own page, and what the `job_status` tag talks to."""

from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import ignores_hold, locks_itself

from .access import owned_file, owned_job
from .downloads import file_response
from .files import open_file
from .models import Job
from .operations import dismiss_job, end_if_dead, interrupt_job, retry_job
from .polling import poller_context
from .work import task_of


@ignores_hold
@require_GET
@never_cache
def show(request: LearnerRequest, job_id: UUID) -> HttpResponse:
    job = owned_job(request, job_id)
    end_if_dead(job=job, now=timezone.now())
    if job.status == Job.Status.DONE and (address := task_of(job).next_page(job)):
        task_of(job).say_done(request, job)
        return redirect(address)
    return render(request, "jobs/job.html", {"job": job})


@ignores_hold
@require_GET
@never_cache
def progress(request: LearnerRequest, job_id: UUID) -> HttpResponse:
    job, now = owned_job(request, job_id), timezone.now()
    end_if_dead(job=job, now=now)
    if not job.is_unfinished:
        return _redraw(request)
    context = poller_context(job, now, is_fragment="fragment" in request.GET)
    if request.GET.get("shown") == context["shown"]:  # A screen reader would say it all again.
        return HttpResponse(status=204)
    return render(request, "jobs/_poller.html", context)


@ignores_hold
@locks_itself
@require_POST
def cancel(request: LearnerRequest, job_id: UUID) -> HttpResponse:
    interrupt_job(job=owned_job(request, job_id), now=timezone.now())
    return _redraw(request)


@require_POST
def retry(request: LearnerRequest, job_id: UUID) -> HttpResponse:
    retry_job(job=owned_job(request, job_id), now=timezone.now())
    return _redraw(request)


@require_POST
def dismiss(request: LearnerRequest, job_id: UUID) -> HttpResponse:
    dismiss_job(job=owned_job(request, job_id))
    return _redraw(request)


@require_safe
@never_cache
def download(request: LearnerRequest, file_id: UUID) -> HttpResponseBase:
    file = owned_file(request, file_id)
    response = file_response(
        request, open_file(file), size=file.size or 0, content_type=file.content_type
    )
    response["Content-Disposition"] = content_disposition_header(True, file.name) or ""
    return response


def _redraw(request: LearnerRequest) -> HttpResponse:
    """The page that holds the tag draws whatever comes next."""
    if "fragment" in request.GET:
        return trigger_client_event(HttpResponse(status=204), "job-changed")
    return HttpResponseClientRefresh()
