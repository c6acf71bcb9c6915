"""The wizard's last page: each tidbit beside its quote, to be edited, dropped or saved."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.http import LearnerRequest, posted
from apps.content.messages import say_binned
from apps.content.models import Item
from apps.content.wording import counted
from apps.lessons.models import Draft, Form

from .. import drafting
from ..access import owned_draft
from ..forms.lessons import TidbitForm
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
    return render(request, "lessons/creation/preview.html", context)


def tidbit(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    """One row of the preview, or its editor."""
    draft = owned_draft(request, draft_id)
    preview = draft.preview if draft.stage == Draft.Stage.PREVIEW else None
    tidbit = preview.content.tidbit(request.GET.get("origin", "")) if preview else None
    if preview is None or tidbit is None:
        return HttpResponseClientRefresh()

    form, place = None, preview.content.tidbits.index(tidbit)
    [row] = rows_of(preview, [tidbit])
    if "dropped" in request.POST:
        dropped = request.POST["dropped"] == "yes"
        draft = drafting.set_dropped(draft=draft, origin=tidbit.origin, dropped=dropped)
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
    return render(request, "lessons/creation/_preview_reply.html", context)


def _context(draft: Draft, preview: Preview) -> dict[str, Any]:
    context = {"draft": draft, "content": preview.content, "noun": _noun(draft)}
    if draft.lesson:
        context["changes"] = changes_to(draft.lesson, preview, page_size=PAGE_SIZE)
    return context


def _noun(draft: Draft) -> str:
    return "line" if draft.form == Form.POEM else "tidbit"
