from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.content.messages import say_binned
from apps.content.wording import shortened
from apps.lessons.models import Form

from ..access import owned_lesson, owned_tidbit
from ..forms.lessons import DroppedLineForm, NewTidbitForm, SelectionForm, TidbitForm
from ..operations import bring_back_line, delete_tidbit, save_tidbit
from ..stored import content_of, origin_of

QUOTED_LENGTH = 80


def add(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson = owned_lesson(request, deck_id)
    if lesson.form == Form.POEM:
        messages.info(request, "A poem’s cards are its lines: edit the text to add one.")
        return redirect("lessons:revise", deck_id)
    content = content_of(lesson)
    selected = SelectionForm(request.GET).range_in(content.text)
    form = NewTidbitForm(posted(request), content=content, selected=selected)
    if form.is_valid():
        tidbit = form.changed_tidbit()
        save_tidbit(lesson=lesson, tidbit=tidbit, now=timezone.now())
        messages.success(request, f"Added “{tidbit.concept}”.")
        return redirect("lessons:lesson", deck_id)
    return render(request, "lessons/creation/tidbit.html", {"lesson": lesson, "form": form})


def edit(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    lesson, item = owned_tidbit(request, item_id)
    content = content_of(lesson)
    if (tidbit := content.tidbit(origin_of(item))) is None:
        raise Http404
    form = TidbitForm(posted(request), content=content, tidbit=tidbit)
    if form.is_valid():
        save_tidbit(lesson=lesson, tidbit=form.changed_tidbit(), now=timezone.now())
        messages.success(request, "Saved.")
        return redirect("lessons:lesson", lesson.deck.uuid)
    context = {"lesson": lesson, "item": item, "form": form, "quote": content.quote(tidbit)}
    return render(request, "lessons/creation/tidbit.html", context)


@require_POST
def delete(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    lesson, item = owned_tidbit(request, item_id)
    entry = delete_tidbit(lesson=lesson, origin=origin_of(item), now=timezone.now())
    if lesson.form == Form.POEM:
        line = shortened(item.back, QUOTED_LENGTH)
        say_binned(request, f"Moved “{line}” to the bin. The poem keeps the line as a cue.", entry)
    else:
        say_binned(request, f"Moved “{item}” to the bin.", entry)
    return redirect("lessons:lesson", lesson.deck.uuid)


@require_POST
def bring_back(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, form = owned_lesson(request, deck_id), DroppedLineForm(request.POST)
    line = form.is_valid() and bring_back_line(
        lesson=lesson, now=timezone.now(), **form.cleaned_data
    )
    if line:
        messages.success(
            request, f"“{shortened(line, QUOTED_LENGTH)}” is back, and will be tested."
        )
    else:
        messages.info(request, "That line is back already, or the text has changed.")
    page = {"page": request.POST["page"]} if "page" in request.POST else {}
    return redirect(reverse("lessons:lesson", args=[deck_id], query=page))
