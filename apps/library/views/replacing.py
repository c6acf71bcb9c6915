from uuid import UUID

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, own_page
from apps.accounts.locking import locks_itself

from ..access import listing_in_query, owned_replacement
from ..actions import report
from ..forms.tools import ReplaceForm
from ..replacing.operations import replace_text, undo_replacement
from ..replacing.preview import preview
from .browser import needs_a_sound_search


@locks_itself
@needs_a_sound_search
def replace(request: LearnerRequest) -> HttpResponse:
    """The address says what to replace and where, so a POST does just what its GET showed."""
    learner, now = request.user, timezone.now()
    listing = listing_in_query(request, now)
    form = ReplaceForm(request.GET if "find" in request.GET else None, owner=learner)
    here = f"{request.path}?{listing.query_string}"
    if form.is_valid() and request.method == "POST":
        outcome = replace_text(
            learner=learner, rule=form.rule, items=listing.items, now=now, next_page=here
        )
        return report(request, outcome, here)
    earlier = learner.replacements.annotate(items=Count("texts__item", distinct=True))
    context = {
        "listing": listing,
        "form": form,
        "preview": preview(form.rule, listing.items, now) if form.is_valid() else None,
        "earlier": earlier.filter(items__gt=0).order_by("-id"),
        "here": here,
    }
    return render(request, "library/tools/replace.html", context)


@locks_itself
@require_POST
def undo(request: LearnerRequest, replacement_id: UUID) -> HttpResponse:
    record = owned_replacement(request, replacement_id)
    back = own_page(request.POST.get("next", "")) or reverse("library:replace")
    return report(
        request, undo_replacement(record=record, now=timezone.now(), next_page=back), back
    )
