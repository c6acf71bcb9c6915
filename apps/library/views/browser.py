from dataclasses import replace
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.vary import vary_on_headers

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.access import owned_deck
from apps.content.messages import say_binned
from apps.content.models import Deck, Item
from apps.content.queries import tags_of
from apps.lessons.creation.queries import search_lessons
from apps.memory.queries import leitner_of

from ..actions import perform
from ..forms.browser import BulkForm, FilterForm
from ..queries import Search


@locks_itself
@vary_on_headers("HX-Request")
def browse(request: LearnerRequest, deck_id: UUID | None = None) -> HttpResponse:
    """All words or one deck's, filtered by the address. A POST acts on those same results."""
    learner, now = request.user, timezone.now()
    deck = owned_deck(request, deck_id) if deck_id else None
    if deck and deck.kind == Deck.Kind.LESSON:
        return redirect("lessons:lesson", deck_id)
    search = unfiltered = Search(learner, leitner_of(learner).boxes, deck=deck)
    filters = FilterForm(request.GET, owner=learner, boxes=search.last_box, in_deck=bool(deck))
    # A filter that cannot be read matches nothing, or "Delete all matching" would widen with it.
    items = Item.objects.none()
    if filters.is_valid():
        search = replace(unfiltered, **filters.cleaned_data)
        items = search.items(now)

    bulk = BulkForm(posted(request), owner=learner, source=search.deck)
    if bulk.is_valid():
        if not bulk.cleaned_data["everything"]:
            items = items.filter(uuid__in=bulk.cleaned_data["ticked"])
        done = perform(learner=learner, items=items, source=search.deck, now=now, **bulk.arguments)
        say_binned(request, done.text, done.entry)
        return redirect(request.get_full_path())

    page = search.page(items, request.GET.get("page"))
    context = {
        "deck": deck,
        "filters": filters,
        "bulk": bulk,
        "page": page,
        "rows": search.rows(list(page)),
        "matches": search_lessons(learner, search.q) if search.is_by_text_alone else None,
        "ticked": request.POST.getlist("ticked"),
        "last_box": search.last_box,
        "today": learner.study_date(now),
    }
    if request.htmx:
        return render(request, "library/_results.html", context)
    filters.offer_tags(tags_of(unfiltered.items(now)))
    return render(request, "library/browser.html", context)
