"""The wizard's last page: each tidbit beside its quote, to be edited, dropped or saved."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.http import LearnerRequest, posted
from apps.content.messages import say_binned
from apps.content.models import Item
from apps.content.wording import counted
from apps.lessons.models import Draft, Form

from .. import drafting
from ..access import owned_draft
from ..adjusting import spare, weakest, with_word_tapped, words_around_gap
from ..forms.lessons import NewTidbitForm, SelectionForm, TidbitForm
from ..forms.preview import ManyTidbitsForm, TargetDeckForm
from ..previewing import changes_to, rows_of
from ..values import Preview

PAGE_SIZE = 150


@never_cache
def preview(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    draft = owned_draft(request, draft_id)
    if draft.stage != Draft.Stage.PREVIEW:
        return redirect("lessons:draft", draft.uuid)
    if request.method == "POST":
        draft, entry = drafting.save_draft(draft=draft, now=timezone.now())
        if draft.stage != Draft.Stage.SAVED:
            messages.warning(request, "The lesson changed meanwhile, so look through this again.")
        elif entry:
            removed = counted(Item.with_bin.filter(bin_entry=entry).count(), _noun(draft))
            say_binned(request, f"Saved the lesson, and moved {removed} to the bin.", entry)
        return redirect("lessons:draft", draft.uuid)

    preview = draft.preview
    page = Paginator(preview.content.tidbits, PAGE_SIZE).get_page(request.GET.get("page"))
    context = _context(draft, preview) | {"page": page, "rows": rows_of(preview, page)}
    if not draft.lesson:
        ranking = draft.ranking
        context |= {"has_more": spare(preview, ranking), "has_fewer": weakest(preview, ranking)}
        context["target"] = TargetDeckForm(None, owner=request.user)
    return render(request, "lessons/creation/preview.html", context)


@require_POST
def change_many(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    draft, form = owned_draft(request, draft_id), ManyTidbitsForm(request.POST)
    if draft.stage != Draft.Stage.PREVIEW or not form.is_valid():
        return redirect("lessons:draft", draft.uuid)
    action, origins = form.action(draft.content)
    noun, place = _noun(draft), form.cleaned_data["section"]
    if action in ("more", "fewer"):
        count = drafting.resize(draft=draft, wants_more=action == "more")
        done = "Added the next best {}." if action == "more" else "Took out the weakest {}."
        messages.success(request, done.format(counted(count, noun)))
    elif origins:
        drafting.set_dropped(draft=draft, origins=origins, dropped=action == "drop")
        done = "Dropped" if action == "drop" else "Keeping"
        messages.success(request, f"{done} {counted(len(origins), noun)}.")
    else:
        messages.info(request, f"Tick some {noun}s first.")
    query = {"page": page} if (page := form.cleaned_data["page"]) else {}
    fragment = f"section-{place}" if place else None
    return redirect(reverse("lessons:preview", args=[draft.uuid], query=query, fragment=fragment))


@require_POST
def to_deck(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    draft, form = owned_draft(request, draft_id), TargetDeckForm(request.POST, owner=request.user)
    if draft.stage != Draft.Stage.PREVIEW or draft.lesson:
        return redirect("lessons:draft", draft.uuid)
    if not form.is_valid():
        messages.error(request, "That deck has gone. Choose another.")
    elif len(draft.dropped) >= len(draft.content.tidbits):
        messages.error(request, "Nothing is kept, so there are no cards to make.")
    else:
        target, now = form.cleaned_data["deck"], timezone.now()
        deck, added = drafting.send_to_deck(draft=draft, deck=target, now=now)
        messages.success(request, f"Added {counted(added, 'card')} to “{deck}”.")
        return redirect("library:deck", deck.uuid)
    return redirect("lessons:preview", draft.uuid)


def add(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    draft = owned_draft(request, draft_id)
    if draft.stage != Draft.Stage.PREVIEW or draft.form == Form.POEM:
        return redirect("lessons:draft", draft.uuid)
    content = draft.content
    selected = SelectionForm(request.GET).range_in(content.text)
    form = NewTidbitForm(posted(request), content=content, selected=selected)
    if not form.is_valid():
        return render(request, "lessons/creation/tidbit.html", {"draft": draft, "form": form})
    tidbit = form.changed_tidbit()
    drafting.change_tidbit(draft=draft, tidbit=tidbit)
    messages.success(request, f"Added “{tidbit.concept}”.")
    return redirect("lessons:preview", draft.uuid)


def tidbit(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    """One row of the preview, or its editor."""
    draft = owned_draft(request, draft_id)
    preview = draft.preview if draft.stage == Draft.Stage.PREVIEW else None
    tidbit = preview.content.tidbit(request.GET.get("origin", "")) if preview else None
    if preview is None or tidbit is None:
        return HttpResponseClientRefresh()

    form, place = None, preview.content.tidbits.index(tidbit)
    [row] = rows_of(preview, [tidbit])
    language = preview.content.language
    if "dropped" in request.POST:
        dropped = request.POST["dropped"] == "yes"
        draft = drafting.set_dropped(draft=draft, origins={tidbit.origin}, dropped=dropped)
    elif "word" in request.POST:
        words = words_around_gap(tidbit, language)
        if tapped := [at for at in range(len(words)) if str(at) == request.POST["word"]]:
            changed = with_word_tapped(tidbit, words, *tapped)
            draft = drafting.change_tidbit(draft=draft, tidbit=changed)
    elif "paired" in request.POST and row.pairing:
        paired = request.POST["paired"] == "yes"
        draft = drafting.set_paired(draft=draft, origin=row.pairing.old.origin, paired=paired)
    elif request.POST or "edit" in request.GET:
        form = TidbitForm(posted(request), content=preview.content, tidbit=tidbit)
        if form.is_valid():
            draft, form = drafting.change_tidbit(draft=draft, tidbit=form.changed_tidbit()), None
    preview = draft.preview
    [row] = rows_of(preview, [preview.content.tidbits[place]])
    context = _context(draft, preview) | {"row": row, "form": form}
    if "gap" in request.GET and (words := words_around_gap(row.tidbit, language)):
        context |= {"words": words, "opening": row.tidbit.definition[: words[0].start]}
    return render(request, "lessons/creation/_preview_reply.html", context)


def _context(draft: Draft, preview: Preview) -> dict[str, Any]:
    context = {"draft": draft, "content": preview.content, "noun": _noun(draft)}
    context["kept"] = len(preview.content.tidbits) - len(preview.dropped)
    if draft.lesson:
        context["changes"] = changes_to(draft.lesson, preview, page_size=PAGE_SIZE)
    return context


def _noun(draft: Draft) -> str:
    return "line" if draft.form == Form.POEM else "card"
