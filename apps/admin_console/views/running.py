"""How the installation is doing: the worker, the model, and what operators have done."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest
from apps.admin_console import operations, queries
from apps.admin_console.access import unlocked_only
from apps.admin_console.forms import SearchForm
from apps.admin_console.models import Action
from apps.admin_console.queue import failed_jobs, queue_state
from apps.jobs.watching import end_dead_jobs
from apps.llm.caps import runs_today
from apps.llm.endpoint import provider_name

PAGE_SIZE = 25


@unlocked_only
def status(request: LearnerRequest) -> HttpResponse:
    now = timezone.now()
    end_dead_jobs(now)  # There may be no worker left to do it.
    queue = queue_state(now)
    if request.htmx:
        return render(request, "admin_console/_queue.html", {"queue": queue})
    page = Paginator(failed_jobs(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "admin_console/status.html", {"queue": queue, "page": page})


@unlocked_only
@require_POST
def settle_job(request: LearnerRequest, job_id: str) -> HttpResponse:
    retry, now = "retry" in request.POST, timezone.now()
    if operations.settle_failed_job(actor=request.user, job_id=job_id, retry=retry, now=now):
        messages.success(request, "The job is queued again." if retry else "The job is dismissed.")
    else:
        messages.info(request, "That job had been retried or dismissed already.")
    return redirect("admin_console:status")


@unlocked_only
def model(request: LearnerRequest) -> HttpResponse:
    now, form = timezone.now(), SearchForm(request.GET)
    email = form.cleaned_data["q"] if form.is_valid() else ""
    context = {
        "provider": provider_name(),
        "model_name": settings.CHAT_MODEL,
        "test": queries.last_connection_test(request.user),
        "runs_today": runs_today(now),
        "instance_cap": settings.MODEL_INSTANCE_CAP,
        "learner_cap": settings.MODEL_DAILY_CAP,
        "email": email,
        "days": queries.usage_by_day(now, email),
        "learners": queries.usage_by_learner(now),
    }
    return render(request, "admin_console/model.html", context)


@unlocked_only
@require_POST
def try_model(request: LearnerRequest) -> HttpResponse:
    operations.start_connection_test(actor=request.user, now=timezone.now())
    return redirect("admin_console:model")


@unlocked_only
def record(request: LearnerRequest) -> HttpResponse:
    actions = Action.objects.select_related("actor", "learner").order_by("-id")
    page = Paginator(actions, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "admin_console/record.html", {"page": page})
