from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.access import deck_in_query, owned_deck
from apps.content.models import Deck
from apps.lessons.creation.queries import search_lessons
from apps.memory.queries import leitner_of
from apps.search.errors import SearchError
from apps.search.queries import check_search

from ..actions import TOOLS, report
from ..browsing.listing import Listing
from ..browsing.paging import page_of
from ..browsing.progress import progress_of
from ..browsing.rows import rows_of
from ..browsing.sorting import ORDERS, Order
from ..changes.running import perform
from ..forms.actions import BulkForm
from ..forms.browser import FilterForm, menus, settings_in
from ..tags import tag_tree, uppermost

MAX_LISTED_TAGS = 1000


@locks_itself
@vary_on_headers("HX-Request")
def browse(request: LearnerRequest, deck_id: UUID | None = None) -> HttpResponse:
    """All words or one deck's, searched by the address. A POST acts on those same results."""
    learner, now = request.user, timezone.now()
    deck = owned_deck(request, deck_id) if deck_id else None
    if deck and deck.kind == Deck.Kind.LESSON:
        return redirect("lessons:lesson", deck_id)
    if deck and deck.kind == Deck.Kind.COURSE:
        return redirect(get_object_or_404(deck.areas.all()))
    filters, mistake = FilterForm(request.GET), ""
    query = request.GET.get("q", "")
    try:
        query = filters.query()
        check_search(learner, query, now)
    except SearchError as error:
        mistake = str(error)
    listing, order = Listing(learner, now, query, deck), filters.cleaned_data.get("sort", "")
    fields = {name: value for name, value in {"q": query, "sort": order}.items() if value}
    address = f"{request.path}?{urlencode(fields)}".rstrip("?")
    if filters.has_controls:
        if not request.htmx:
            return redirect(address)
        request.GET = QueryDict(urlencode(fields))  # The list's links keep the address's fields.

    bulk = BulkForm(posted(request), owner=learner, source=deck, today=learner.study_date(now))
    if bulk.is_valid() and not mistake:
        return _act(request, replace(listing, ticked=bulk.selection), bulk)

    last_box = leitner_of(learner).boxes
    context = {
        "deck": deck,
        "listing": listing,
        "order": order,
        "mistake": mistake,
        "settings": settings_in(query),
    }
    if not mistake:
        context |= _results(request, listing, Order(order), last_box) | {"bulk": bulk}
    if request.htmx:
        return replace_url(render(request, "library/browser/_found.html", context), address)
    context |= {"menus": list(menus(listing, query, last_box=last_box)), "orders": ORDERS}
    if deck:
        context["progress"] = progress_of(deck, listing)
    return render(request, "library/browser.html", context)


@gzip_page
@require_GET
def tag_choices(request: LearnerRequest) -> HttpResponse:
    """For the Tag control. It takes reading every item, so the list does not wait for it."""
    listing = Listing(request.user, timezone.now(), deck=deck_in_query(request))
    return JsonResponse({"tags": uppermost(tag_tree(listing.items), MAX_LISTED_TAGS)})


def _results(
    request: LearnerRequest, listing: Listing, order: Order, last_box: int
) -> dict[str, Any]:
    page = page_of(listing, order, request.GET.get("page"))
    lessons = listing.owner.decks.filter(kind=Deck.Kind.LESSON)
    searches_all = listing.query and not listing.deck and lessons.exists()
    return {
        "page": page,
        "rows": rows_of(listing, list(page), order, last_box=last_box),
        "headings": order.headings,
        "matches": search_lessons(listing.owner, listing.query) if searches_all else None,
        "ticked": request.POST.getlist("ticked"),
    }


def _act(request: LearnerRequest, listing: Listing, bulk: BulkForm) -> HttpResponse:
    if tool := TOOLS.get(bulk.cleaned_data["action"]):
        return redirect(f"{reverse(tool)}?{listing.query_string}")
    change, here = bulk.change, request.get_full_path()
    rows = listing.cards if change.noun == "question" else listing.items
    outcome = perform(
        learner=listing.owner, change=change, rows=rows, now=listing.now, next_page=here
    )
    return report(request, outcome, here)


def needs_a_sound_search(
    view: Callable[[LearnerRequest], HttpResponse],
) -> Callable[[LearnerRequest], HttpResponse]:
    """For a tool that works on a search. One with a mistake leads to the page that shows it."""

    @wraps(view)
    def checked(request: LearnerRequest) -> HttpResponse:
        query = request.GET.get("q", "")
        try:
            check_search(request.user, query, timezone.now())
        except SearchError:
            return redirect(Listing(request.user, timezone.now(), query).url)
        return view(request)

    return checked
