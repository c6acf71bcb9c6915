from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.admin_console import operations
from apps.admin_console.access import unlocked_only
from apps.admin_console.forms import PackFilesForm, PackSettingsForm
from apps.jobs.operations import end_if_dead
from apps.lexicon.jobs import pack_jobs
from apps.lexicon.models import PackSettings
from apps.lexicon.queries import ready_packs

JOBS_SHOWN = 5


@unlocked_only
def index(request: LearnerRequest) -> HttpResponse:
    form = PackFilesForm(posted(request), request.FILES or None)
    if form.is_valid():
        operations.add_pack_files(
            actor=request.user,
            languages=form.languages,
            uploads=form.cleaned_data["uploads"],
            now=timezone.now(),
        )
        return redirect("admin_console:packs")
    return _page(request, form, PackSettingsForm(instance=PackSettings.current()))


@unlocked_only
@require_POST
def choose(request: LearnerRequest) -> HttpResponse:
    form = PackSettingsForm(request.POST, instance=PackSettings.current())
    if not form.is_valid():
        return _page(request, PackFilesForm(), form)
    operations.set_pack_settings(actor=request.user, chosen=form.instance, now=timezone.now())
    messages.success(request, "The settings for packs are saved.")
    return redirect("admin_console:packs")


@unlocked_only
@require_POST
def remove(request: LearnerRequest, pack_id: UUID) -> HttpResponse:
    if pack := ready_packs().filter(uuid=pack_id).first():
        operations.remove_pack(actor=request.user, pack=pack, now=timezone.now())
        messages.success(request, f"Removed the pack of {pack}.")
    return redirect("admin_console:packs")


def _page(request: LearnerRequest, files: PackFilesForm, choices: PackSettingsForm) -> HttpResponse:
    packs, jobs = ready_packs().prefetch_related("sources"), pack_jobs()[:JOBS_SHOWN]
    for job in jobs:
        end_if_dead(job=job, now=timezone.now())
    context = {
        "packs": packs,
        "used": sum(pack.size for pack in packs),
        "allowed": PackSettings.current().max_bytes,
        "jobs": jobs,
        "files_form": files,
        "settings_form": choices,
    }
    return render(request, "admin_console/packs.html", context)
