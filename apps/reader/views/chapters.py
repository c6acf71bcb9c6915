from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from apps.accounts.http import LearnerRequest
from apps.content.wording import counted
from apps.lessons.creation.drafting import NoRoomError
from apps.material.files.values import UnreadableError
from apps.tracks.models import AssumedWord
from apps.tracks.operations.course import assume_word

from ..access import owned_book, owned_chapter
from ..forms import MeaningForm
from ..limits import MAX_MEANING_LENGTH
from ..operations import save_word, start_lesson, track_for
from ..preparing import first_use, offers_before


@require_GET
def contents(request: LearnerRequest, book_id: UUID) -> HttpResponse:
    book = owned_book(request, book_id)
    context = {"book": book, "chapters": book.chapters.defer("lemmas")}
    return render(request, "reader/contents.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def before(request: LearnerRequest, chapter_id: UUID) -> HttpResponse:
    """Each word has a choice under `do-LEMMA` and, with no dictionary, a `meaning-LEMMA`."""
    chapter, now = owned_chapter(request, chapter_id), timezone.now()
    book, offers = chapter.book, offers_before(chapter, now)
    if request.method == "GET":
        context = {"book": book, "chapter": chapter, "offers": offers}
        return render(request, "reader/before.html", context | {"max_length": MAX_MEANING_LENGTH})
    track, saved, lacking = track_for(book=book, now=now), 0, 0
    for offer in offers:
        choice = request.POST.get(f"do-{offer.lemma}")
        meaning = offer.entry.meaning if offer.entry else request.POST.get(f"meaning-{offer.lemma}")
        form = MeaningForm({"meaning": meaning})
        if choice == "know":
            assume_word(track=track, word=offer.lemma, reason=AssumedWord.Reason.SAID, now=now)
        elif choice == "learn" and form.is_valid() and (use := first_use(chapter, offer.lemma)):
            save_word(passage=use, meaning=form.cleaned_data["meaning"], entry=offer.entry, now=now)
            saved += 1
        elif choice == "learn":
            lacking += 1
    if lacking:
        messages.warning(request, f"Left out {counted(lacking, 'word')} with no meaning.")
    if not saved:
        return redirect(request.path)
    messages.success(request, f"Put {counted(saved, 'word')} in your course.")
    return redirect(track)


@require_POST
def make_lesson(request: LearnerRequest, chapter_id: UUID) -> HttpResponse:
    chapter = owned_chapter(request, chapter_id)
    try:
        draft = start_lesson(chapter=chapter, now=timezone.now())
    except (NoRoomError, UnreadableError) as error:
        messages.error(request, str(error))
        return redirect("reader:contents", chapter.book.uuid)
    return redirect("lessons:draft", draft.uuid)
