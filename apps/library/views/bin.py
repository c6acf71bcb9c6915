from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest, own_page
from apps.accounts.locking import locks_itself
from apps.memory.operations.emptying import StillRestoringError, empty_bin
from apps.memory.operations.restoring import confirmation, restore, start_restoring

from ..bin import entries_of, removals

ENTRIES_PER_PAGE = 50


@never_cache
@require_GET
def index(request: LearnerRequest) -> HttpResponse:
    entries = entries_of(request.user)
    page = Paginator(entries, ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "removals": removals(page), "latest": entries.first()}
    return render(request, "library/bin.html", context)


@require_POST
def restore_entry(request: LearnerRequest, entry_id: UUID) -> HttpResponse:
    entry = entries_of(request.user).filter(uuid=entry_id).first()
    if entry is None:
        return _not_in_the_bin(request)
    now = timezone.now()
    if job := start_restoring(entry=entry, now=now):
        return redirect(job)
    notes = restore(entry=entry, now=now)
    messages.success(request, " ".join([confirmation(entry), *notes]))
    return redirect(own_page(request.POST.get("next", "")) or "library:bin")


@locks_itself
@require_POST
def empty(request: LearnerRequest, entry_id: UUID) -> HttpResponse:
    """The address names the latest entry that the page showed."""
    latest = request.user.bin_entries.filter(uuid=entry_id).first()
    if latest is None:
        return _not_in_the_bin(request)
    try:
        job = empty_bin(learner=request.user, up_to=latest, now=timezone.now())
    except StillRestoringError:
        messages.warning(request, "Something is still being restored, so the bin was not emptied.")
        return redirect("library:bin")
    if job:
        return redirect(job)
    if entries_of(request.user).exists():
        messages.success(request, "Emptied. What came to the bin in the meantime is still here.")
    else:
        messages.success(request, "The bin is empty.")
    return redirect("library:bin")


def _not_in_the_bin(request: LearnerRequest) -> HttpResponse:
    """What a second tap gets, or a page that another device has overtaken."""
    return render(request, "library/not_in_bin.html", status=404)
