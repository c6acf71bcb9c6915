"""A lesson's text: read, highlighted at a citation, picked from, and edited."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from apps.accounts.http import LearnerRequest, posted
from apps.content.models import SourceRevision
from apps.lessons.models import Form, Lesson

from ..access import owned_source, owned_statement, owned_tidbit
from ..drafting import TOO_MANY, NoRoomError, has_room, start_revision
from ..forms.lessons import SelectionForm
from ..forms.material import TextForm
from ..passages import highlighted, pages_of, sentences
from ..queries import unfinished_drafts
from ..values import Range


def source(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, revision = owned_source(request, deck_id)
    found = SelectionForm(request.GET).range_in(revision.text)
    return _show(request, lesson, revision, [found] if found else [])


def passage(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    lesson, item = owned_tidbit(request, item_id)
    if lesson.revision is None:
        messages.info(request, "This lesson was made from a topic alone, so it has no source.")
        return redirect("lessons:lesson", lesson.deck.uuid)
    spans = item.citations.resolving().values_list("span__start", "span__end")
    return _show(request, lesson, lesson.revision, list(spans))


def answer_passage(request: LearnerRequest, statement_id: UUID) -> HttpResponse:
    statement = owned_statement(request, statement_id)
    span = statement.span
    return _show(request, statement.question.lesson, span.revision, [(span.start, span.end)])


def revise(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, revision = owned_source(request, deck_id)
    form = TextForm(posted(request), initial={"text": revision.text})
    if form.is_valid():
        text, replacing = form.cleaned_data["text"], request.POST.get("replacing", "")
        try:
            draft = start_revision(
                lesson=lesson, text=text, replacing=replacing, now=timezone.now()
            )
        except NoRoomError as error:
            form.add_error(None, str(error))
        else:
            return redirect("lessons:draft", draft.uuid)
    unfinished = unfinished_drafts(request.user).filter(lesson=lesson).only("owner", "uuid").first()
    context: dict[str, object] = {"form": form, "lesson": lesson, "unfinished": unfinished}
    if not form.is_bound and not has_room(request.user, replacing=unfinished):
        context["no_room"] = TOO_MANY
    return render(request, "lessons/creation/edit_text.html", context)


def _show(
    request: LearnerRequest, lesson: Lesson, revision: SourceRevision, spans: list[Range]
) -> HttpResponse:
    """Opens at the page with the first span."""
    text, pages = revision.text, pages_of(revision.text)
    first = min(spans)[0] if spans else 0
    opening = sum(start <= first for start, _ in pages)
    page = Paginator(pages, 1).get_page(request.GET.get("page", opening))
    is_current = revision.pk == lesson.revision_id
    can_add = is_current and lesson.form != Form.POEM
    is_picking = can_add and "pick" in request.GET
    if is_picking:
        parts = sentences(text, page[0], by_line=lesson.form == Form.LIST)
    else:
        parts = highlighted(text, spans, page[0])
    context = {
        "lesson": lesson,
        "revision": revision,
        "page": page,
        "parts": parts,
        "is_current": is_current,
        "can_add": can_add,
        "is_picking": is_picking,
    }
    return render(request, "lessons/creation/source.html", context)
