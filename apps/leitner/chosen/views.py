from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.http import LearnerRequest, own_page
from apps.accounts.locking import locks_itself
from apps.practice.access import owned_card_set
from apps.practice.card_sets import CardSet

from ..forms import StartForm
from ..planners.decks import Extent
from .operations import study_set
from .queries import begun_today, counts_of, decks_left_out


def address_of(card_set: CardSet) -> str:
    return f"{reverse('leitner:study_these')}?{card_set.query_string}"


@never_cache  # Back, after studying, must not show the counts from before.
@require_safe
def study_these(request: LearnerRequest) -> HttpResponse:
    card_set, now = owned_card_set(request, request.GET), timezone.now()
    context = {
        "card_set": card_set,
        "mistake": card_set.mistake(now),
        "counts": counts_of(card_set, now),
        "begun": begun_today(card_set, now),
        "left_out": decks_left_out(card_set),
    }
    return render(request, "leitner/study_these.html", context)


@locks_itself  # It writes nothing.
@require_POST
def study_ticked(request: LearnerRequest) -> HttpResponse:
    """Takes a list's form. The address names the list, which `everything` picks whole."""
    fields = request.GET.copy()
    if "everything" not in request.POST:
        if "ticked" not in request.POST:
            messages.error(request, "Tick at least one card.")
            return redirect(own_page(fields.get("next", "")) or "/")
        fields.setlist("ticked", request.POST.getlist("ticked"))
        fields["q"] = ""
    return redirect(address_of(owned_card_set(request, fields)))


@require_POST
def start(request: LearnerRequest) -> HttpResponse:
    card_set, now = owned_card_set(request, request.GET), timezone.now()
    chosen = StartForm(request.POST).chosen("extent", "ask_by")
    if "extent" not in chosen:
        raise BadRequest("Unknown way of studying.")
    extent, ask_by = Extent(chosen["extent"]), chosen.get("ask_by", "")
    return redirect(study_set(card_set=card_set, extent=extent, ask_by=ask_by, now=now))
