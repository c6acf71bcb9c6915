from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.messages import say_binned
from apps.content.models import DeckItem, SourceRevision
from apps.lessons.study.queries import lesson_progress, section_progress, tidbit_records
from apps.llm.endpoint import model_is_configured
from apps.memory.operations.binning import delete_deck

from ..access import owned_lesson, owned_source
from ..forms.lessons import DetailsForm, QuestionForm
from ..lines import lines_in
from ..operations import ask_lesson, rename_lesson
from ..queries import entries_of, questions_of

TIDBITS_A_PAGE = 150
QUESTIONS_A_PAGE = 10


def lesson(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, now = owned_lesson(request, deck_id), timezone.now()
    lines = lines_in(lesson)
    page = Paginator(lines, TIDBITS_A_PAGE).get_page(request.GET.get("page"))
    sections = section_progress(lesson, lines, now)
    titles = {lines[at].item_id: each.title for each, _ in sections for at in each.indexes}
    shown = entries_of(lesson).filter(item__in=[line.item_id for line in page])
    entries: dict[int | None, DeckItem] = {entry.item_id: entry for entry in shown}
    records = tidbit_records(lesson)
    revisions = SourceRevision.objects.filter(lessons=lesson).select_related("source")
    revision = revisions.defer("text", "search_text").first()
    context = {
        "lesson": lesson,
        "revision": revision,
        "source": revision.source if revision else None,
        "progress": lesson_progress(request.user, now, lesson)[lesson.deck_id],
        "page": page,
        "sections": sections,
        "current": next((each for each, progress in sections if progress.new), None),
        "rows": [
            (line, entries.get(pk := line.item_id), records.get(pk or 0), titles.get(pk))
            for line in page
        ],
        "today": request.user.study_date(now),
    }
    return render(request, "lessons/creation/lesson.html", context)


def details(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson = owned_lesson(request, deck_id)
    initial = {"name": lesson.deck.name, "title": lesson.title, "author": lesson.author}
    form = DetailsForm(posted(request), initial=initial)
    if form.is_valid():
        rename_lesson(lesson=lesson, **form.cleaned_data)
        return redirect("lessons:lesson", deck_id)
    return render(request, "lessons/creation/details.html", {"lesson": lesson, "form": form})


@require_POST
def delete(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson = owned_lesson(request, deck_id)
    entry = delete_deck(deck=lesson.deck, now=timezone.now())
    say_binned(request, f"Moved “{lesson}” to the bin.", entry)
    return redirect("library:index")


@locks_itself
def ask(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    lesson, _ = owned_source(request, deck_id)
    form = QuestionForm(posted(request))
    if model_is_configured() and ("summary" in request.POST or form.is_valid()):
        text = "" if "summary" in request.POST else form.cleaned_data["question"]
        ask_lesson(lesson=lesson, text=text, now=timezone.now())
        return redirect("lessons:ask", deck_id)
    page = Paginator(questions_of(lesson), QUESTIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"lesson": lesson, "form": form, "page": page}
    return render(request, "lessons/creation/ask.html", context)
