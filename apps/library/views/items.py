from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.outbox import as_refusal
from apps.content.access import owned_item, owned_word_deck
from apps.content.messages import say_binned
from apps.content.models import Item
from apps.memory.queries import leitner_of
from apps.notes.operations import add_note, edit_note

from ..access import owned_word
from ..actions import Action, report
from ..changes.running import perform
from ..forms.actions import ActionForm
from ..forms.editor import EditorForm
from ..history import history_of

LATEST_SHOWN = 8
HISTORY_PAGE_SIZE = 100


def add(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    """The form is never swapped, so that a phone's keyboard stays open from item to item."""
    deck = owned_word_deck(request, deck_id)
    form = EditorForm(posted(request), deck=deck)
    latest = deck.items.order_by("-entries__position")[:LATEST_SHOWN]
    context: dict[str, object] = {"deck": deck, "form": form, "latest": latest}
    if form.is_valid():
        added = add_note(edit=form.edit, deck=deck, now=timezone.now())
        context |= {"added": added, "item": Item.objects.get(pk=added.item_ids[0])}
    template = "library/_added.html" if request.htmx else "library/add.html"
    response = render(request, template, context)
    reasons = [
        f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
        for name, errors in form.errors.items()
    ]
    return as_refusal(response, " ".join(reasons)) if reasons else response


def detail(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    """Any kind of item can be viewed. Only a word can be changed."""
    learner = request.user
    if request.method == "POST":
        form = EditorForm(request.POST, instance=owned_word(request, item_id))
        if form.is_valid():
            if removal := edit_note(edit=form.edit, now=timezone.now()):
                say_binned(
                    request, "Saved. Each question that it no longer makes is in the bin.", removal
                )
            else:
                messages.success(request, "Saved.")
            return redirect("library:item", item_id)
    item = owned_item(request, item_id)
    last_box, today = leitner_of(learner).boxes, learner.study_date(timezone.now())
    page = Paginator(history_of(item, last_box), HISTORY_PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {
        "item": item,
        "form": form if request.method == "POST" else EditorForm(None, instance=item),
        "actions": ActionForm(None, owner=learner, source=None, today=today),
        "decks": item.decks.order_by("name"),
        "cards": item.cards.select_related("policy").order_by("id"),
        "page": page,
        "history": page,
        "last_box": last_box,
        "today": today,
    }
    return render(request, "library/item.html", context)


@require_POST
def act(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    learner, now, item = request.user, timezone.now(), owned_word(request, item_id)
    form = ActionForm(request.POST, owner=learner, source=None, today=learner.study_date(now))
    page = reverse("library:item", args=[item_id])
    if not form.is_valid():
        messages.error(request, " ".join(str(errors[0]) for errors in form.errors.values()))
        return redirect(page)
    if form.cleaned_data["action"] == Action.DELETE:
        page = reverse("library:items")
    change = form.change
    rows = item.cards.all() if change.noun == "question" else Item.objects.filter(pk=item.pk)
    outcome = perform(learner=learner, change=change, rows=rows, now=now, next_page=page)
    return report(request, outcome, page)


def pane(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    """The editor beside the list. Once saved, it also brings the words of the item's row."""
    form = EditorForm(posted(request), instance=owned_word(request, item_id), auto_id="editor_%s")
    context: dict[str, object] = {}
    if form.is_valid():
        context = {"is_saved": True, "removal": edit_note(edit=form.edit, now=timezone.now())}
        form = EditorForm(None, instance=owned_word(request, item_id), auto_id="editor_%s")
    context |= {"form": form, "item": form.instance}
    return render(request, "library/browser/_pane.html", context)


def edit_in_place(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    """The form for the player's `#editor`. Cancel swaps nothing into it."""
    item = owned_word(request, item_id)
    if "cancel" in request.GET:
        return HttpResponse()
    form = EditorForm(posted(request), instance=item, auto_id="editor_%s")
    if form.is_valid():
        edit_note(edit=form.edit, now=timezone.now())
        return HttpResponse(status=204, headers={"HX-Trigger": "item-edited"})
    return render(request, "library/editor/_in_player.html", {"item": item, "form": form})
