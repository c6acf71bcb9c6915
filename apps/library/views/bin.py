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
from apps.content.models import BinEntry
from apps.memory.operations.emptying import empty_bin
from apps.memory.operations.restoring import restore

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
    notes = restore(entry=entry, now=timezone.now())
    done = "Restored." if entry.kind == BinEntry.Kind.ITEMS else f"Restored “{entry}”."
    messages.success(request, " ".join([done, *notes]))
    return redirect(own_page(request.POST.get("next", "")) or "library:bin")


@locks_itself
@require_POST
def empty(request: LearnerRequest, entry_id: UUID) -> HttpResponse:
    """The address names the latest entry that the page showed."""
    latest = request.user.bin_entries.filter(uuid=entry_id).first()
    if latest is None:
        return _not_in_the_bin(request)
    empty_bin(learner=request.user, up_to=latest)
    if entries_of(request.user).exists():
        messages.success(request, "Emptied. What came to the bin in the meantime is still here.")
    else:
        messages.success(request, "The bin is empty.")
    return redirect("library:bin")


def _not_in_the_bin(request: LearnerRequest) -> HttpResponse:
    """What a second tap gets, or a page that another device has overtaken."""
    return render(request, "library/not_in_bin.html", status=404)
