"""One area of the accordion, and its words."""

from math import ceil
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.content.messages import say_binned
from apps.content.wording import counted
from apps.memory.operations.binning import remove_items
from apps.memory.operations.items import join_deck, move_items

from ..access import owned_area
from ..forms import SelectionForm, WordForm
from ..models import Area
from ..operations.areas import add_words, remove_area
from ..operations.course import know_items
from ..operations.proposals import propose_more
from ..records import counted_areas, word_row, words_of
from .vocabulary import vocabulary_page

WORDS_A_PAGE = 50


@require_GET
def show(request: LearnerRequest, area_id: UUID) -> HttpResponse:
    area = owned_area(request, area_id)
    return _opened(request, area, WordForm(None, area=area), request.GET.get("page"))


@require_POST
def add_word(request: LearnerRequest, area_id: UUID) -> HttpResponse:
    area = owned_area(request, area_id)
    form, note = WordForm(request.POST, area=area), ""
    if form.is_valid():
        draft = form.draft()
        added = add_words(area=area, drafts=[draft], now=timezone.now())
        meaning = f": {draft.back}. {form.credit}" if form.credit else ""
        note = f"Added “{draft.front}”{meaning}."
        if not added.items:
            note = f"“{draft.front}” is here already."
        form = WordForm(None, area=area)
    form.fields["word"].widget.attrs["autofocus"] = True
    last_page = ceil(area.deck.entries.count() / WORDS_A_PAGE)
    return _opened(request, area, form, last_page, note=note)


@require_POST
def act(request: LearnerRequest, area_id: UUID) -> HttpResponse:
    area, now = owned_area(request, area_id), timezone.now()
    form = SelectionForm(request.POST, area=area)
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return redirect("tracks:area", area.uuid)
    ids = [item.pk for item in form.cleaned_data["words"]]
    items, target = request.user.items.filter(pk__in=ids), form.cleaned_data["target"]
    words = counted(len(ids), "word")
    match form.cleaned_data["action"]:
        case "move":
            move_items(items=items, source=area.deck, target=target.deck, now=now)
            messages.success(request, f"Moved {words} to “{target}”.")
        case "share":
            join_deck(deck=target.deck, item_ids=ids)
            messages.success(request, f"Added {words} to “{target}” too.")
        case "know":
            know_items(track=area.track, items=items, now=now)
            messages.success(request, f"Marked {words} as known, and suspended their cards.")
        case "delete":
            entry = remove_items(deck=area.deck, items=items, now=now)
            say_binned(request, f"Moved {words} from “{area}” to the bin.", entry)
    return redirect("tracks:area", area.uuid)


@require_POST
def suggest(request: LearnerRequest, area_id: UUID) -> HttpResponse:
    return redirect(propose_more(area=owned_area(request, area_id), now=timezone.now()))


@require_POST
def remove(request: LearnerRequest, area_id: UUID) -> HttpResponse:
    area = owned_area(request, area_id)
    entry = remove_area(area=area, now=timezone.now())
    text = f"Moved “{area}” to the bin." if entry else f"“{area}” is still in your Library."
    say_binned(request, text, entry)
    return redirect("tracks:vocabulary", area.track.uuid)


def _opened(
    request: LearnerRequest, area: Area, form: WordForm, number: str | int | None, note: str = ""
) -> HttpResponse:
    """The area unfolded: alone for HTMX, and otherwise in its page."""
    track, now = area.track, timezone.now()
    page = Paginator(words_of(area), WORDS_A_PAGE).get_page(number)
    context = {
        "opened": area,
        "page": page,
        "words": [word_row(track, item, now) for item in page],
        "word_form": form,
        "note": note,
    }
    if not request.htmx:
        return vocabulary_page(request, track, **context)
    areas = list(counted_areas(track))
    context |= {"track": track, "areas": areas, "area": areas[areas.index(area)]}
    return render(request, "tracks/_area.html", context)
