from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.content.wording import counted

from ..access import owned_book, owned_page
from ..layout import Paragraph
from ..limits import MAX_WORDS_AT_ONCE
from ..marking import Mark, marks_on, new_lemmas_on
from ..models import Page
from ..operations import forget_known, know_the_rest
from ..shelving import keep_place


@dataclass(frozen=True)
class Shown:
    """A paragraph as the page draws it."""

    paragraph: Paragraph
    words: list[tuple[str, int, str, Mark]]
    """Each has the text before it, its number on the page, its own text and its mark."""
    ending: str
    is_heading: bool


@never_cache
@require_GET
def show(request: LearnerRequest, book_id: UUID) -> HttpResponse:
    """With no page asked for, it opens at the learner's place."""
    book, asked = owned_book(request, book_id), request.GET.get("page", "")
    number = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 9 else book.place
    pages = book.pages.select_related("chapter").defer("chapter__lemmas")
    page = get_object_or_404(pages, number=min(max(number, 1), book.page_count))
    template = "reader/_reading.html" if request.htmx else "reader/page.html"
    return render(request, template, context_of(page) | {"is_turned_to": True})


@require_POST
def place(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    keep_place(page=owned_page(request, page_id), now=timezone.now())
    return HttpResponse(status=204)


@require_POST
def know_rest(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    page = owned_page(request, page_id)
    keys = know_the_rest(page=page, now=timezone.now())
    return redrawn(request, page, f"Marked {counted(len(keys), 'word')} as known.", undo=keys)


@require_POST
def undo_known(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    page, keys = owned_page(request, page_id), request.POST.get("keys", "").split("\t")
    if len(keys) > MAX_WORDS_AT_ONCE or any("\0" in key for key in keys):
        raise BadRequest(f"Name up to {MAX_WORDS_AT_ONCE:,} words.")
    forget_known(book=page.book, keys=keys)
    return redrawn(request, page, "Undone.")


def redrawn(
    request: LearnerRequest, page: Page, news: str, undo: list[str] | None = None
) -> HttpResponse:
    """The page with its marks as they are now, and a line that says what was done."""
    context = context_of(page) | {"news": news, "undo": "\t".join(undo or [])}
    return render(request, "reader/_reading.html", context)


def context_of(page: Page) -> dict[str, Any]:
    marks = marks_on(page, timezone.now())
    return {
        "book": page.book,
        "page": page,
        "paragraphs": list(_shown(page, marks)),
        "new": len(new_lemmas_on(page, marks)),
    }


def _shown(page: Page, marks: list[Mark]) -> Iterator[Shown]:
    numbered = list(enumerate(page.layout.words))
    for paragraph in page.layout.paragraphs:
        words, end = [], paragraph.start
        for number, word in numbered:
            if paragraph.start <= word.start < paragraph.end:
                before, end = page.text[end : word.start], word.end
                words.append((before, number, page.text[word.start : end], marks[number]))
        is_heading = page.text[paragraph.start : paragraph.end] == page.chapter.title
        yield Shown(paragraph, words, page.text[end : paragraph.end], is_heading)
