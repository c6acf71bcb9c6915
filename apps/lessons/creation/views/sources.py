"""A lesson's text: read, highlighted at a citation, picked from, and edited."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from apps.accounts.http import LearnerRequest, posted
from apps.content.models import SourceRevision
from apps.lessons.models import Draft, Form, Lesson

from ..access import owned_draft, owned_source, owned_statement, owned_tidbit
from ..drafting import TOO_MANY, NoRoomError, has_room, start_revision
from ..editing import without
from ..forms.lessons import SelectionForm
from ..forms.material import TextForm
from ..passages import highlighted, pages_of, sentences
from ..queries import unfinished_drafts
from ..values import Range


def source(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, revision = owned_source(request, deck_id)
    found = SelectionForm(request.GET).range_in(revision.text)
    return _show(request, lesson, revision, [found] if found else [])


def draft_source(request: LearnerRequest, draft_id: UUID) -> HttpResponse:
    """The text of a preview, with the passages that are asked already."""
    draft = owned_draft(request, draft_id)
    if draft.stage != Draft.Stage.PREVIEW or not draft.text or draft.form == Form.POEM:
        return redirect("lessons:draft", draft.uuid)
    content = without(draft.content, set(draft.dropped))
    spans = [span for tidbit in content.tidbits for span in tidbit.spans]
    context = _text(request, content.text, spans, opens_at=0, picked_by=draft.form)
    context |= {"draft": draft, "language": content.language}
    context["add_url"] = reverse("lessons:preview_add", args=[draft.uuid])
    return render(request, "lessons/creation/draft_source.html", context)


def cited(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    """The text that an ordinary card was made from."""
    item = get_object_or_404(request.user.items, uuid=item_id)
    citations = item.citations.resolving().select_related("span__revision__source")
    span = get_list_or_404(citations.order_by("id")[:1])[0].span
    context = _text(request, span.revision.text, [(span.start, span.end)], opens_at=span.start)
    context |= {"item": item, "source": span.revision.source, "language": item.front_language}
    return render(request, "lessons/creation/cited.html", context)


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
    is_current = revision.pk == lesson.revision_id
    form = lesson.form if is_current and lesson.form != Form.POEM else None
    first = min(spans)[0] if spans else 0
    context = _text(request, revision.text, spans, opens_at=first, picked_by=form) | {
        "lesson": lesson,
        "revision": revision,
        "is_current": is_current,
        "language": lesson.deck.back_language,
        "add_url": form and reverse("lessons:add_tidbit", args=[lesson.deck.uuid]),
    }
    return render(request, "lessons/creation/source.html", context)


def _text(
    request: LearnerRequest,
    text: str,
    spans: list[Range],
    *,
    opens_at: int,
    picked_by: str | None = None,
) -> dict[str, object]:
    """For `_text.html`. `picked_by` is the form of a text whose sentences may be picked."""
    pages = pages_of(text)
    opening = sum(start <= opens_at for start, _ in pages)
    page = Paginator(pages, 1).get_page(request.GET.get("page", opening))
    is_picking = bool(picked_by) and "pick" in request.GET
    if is_picking:
        parts = sentences(text, page[0], by_line=picked_by == Form.LIST)
    else:
        parts = highlighted(text, spans, page[0])
    return {"page": page, "parts": parts, "is_picking": is_picking}
