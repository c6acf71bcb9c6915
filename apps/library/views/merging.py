from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.content.wording import counted

from ..access import listing_in_query
from ..actions import report
from ..changes.running import perform
from ..forms.tools import MergeForm
from ..merging.operations import MergeAlike, merge_items
from ..merging.sets import for_comparing, saying_the_same, sets_in
from ..merging.texts import CannotMerge
from .browser import needs_a_sound_search

SETS_PER_PAGE = 10


@locks_itself
@needs_a_sound_search
def merge(request: LearnerRequest) -> HttpResponse:
    learner, now, here = request.user, timezone.now(), request.get_full_path()
    listing = listing_in_query(request, now)
    if "alike" in request.POST:
        change, items = MergeAlike(), listing.items
        outcome = perform(learner=learner, change=change, rows=items, now=now, next_page=here)
        return report(request, outcome, here)
    if request.method == "POST":
        _merge_one_set(request)
        return redirect(here)
    sets = sets_in(listing.items, are_ticked=listing.ticked is not None)
    page = Paginator(sets, SETS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "listing": listing,
        "page": page,
        "sets": for_comparing(list(page)),
        "alike": sum(1 for _ in saying_the_same(sets)),
    }
    return render(request, "library/tools/merge.html", context)


def _merge_one_set(request: LearnerRequest) -> None:
    form = MergeForm(request.POST, owner=request.user)
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return
    kept, others = form.cleaned_data["keep"], form.others
    try:
        merge_items(kept=kept, others=others, now=timezone.now())
    except CannotMerge as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"Merged {counted(len(others), 'duplicate')} into “{kept}”.")
