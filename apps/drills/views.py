from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.llm.endpoint import model_is_configured
from apps.practice.player import show_next, show_outcome
from apps.tracks.access import owned_track

from .access import owned_attempt, owned_entry, owned_test, owned_translation
from .forms import JournalFilter, NoteForm, StartForm
from .judge import ask_judge
from .operations import (
    flag_sentence,
    give_own_verdict,
    start_test,
    use_built_in_sentences,
    write_note,
)
from .queries import journal_of, lines
from .sentences.built_in import pair_to_announce
from .sentences.choosing import Way
from .sentences.without_model import next_sentence

ENTRIES_A_PAGE = 25


@require_http_methods(["GET", "POST"])
def start(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track, now = owned_track(request, track_id), timezone.now()
    form = StartForm(posted(request), track=track)
    if form.is_valid():
        return redirect(start_test(track=track, now=now, **form.cleaned_data))
    context = {
        "track": track,
        "form": form,
        "next_up": pair_to_announce(track, now),
        "can_ask": model_is_configured() or next_sentence(track, [], Way.BOTH, now),
        "last_session": request.user.sessions.filter(kind="track", reference=track.uuid).last(),
    }
    return render(request, "drills/start.html", context)


@require_POST
def built_in(request: LearnerRequest, session_id: UUID) -> HttpResponse:
    session, now = owned_test(request, session_id), timezone.now()
    use_built_in_sentences(session=session)
    return show_next(request, session, now)


@require_POST
def regrade(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    attempt, now = owned_attempt(request, exercise_id), timezone.now()
    ask_judge(attempt=attempt, now=now)
    return show_outcome(request, attempt, now)


@require_POST
def own_verdict(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    attempt, now = owned_attempt(request, exercise_id), timezone.now()
    give_own_verdict(attempt=attempt, is_right="is_wrong" not in request.POST, now=now)
    return show_outcome(request, attempt, now)


@require_POST
def flag(request: LearnerRequest, exercise_id: UUID) -> HttpResponse:
    exercise, now = owned_translation(request, exercise_id), timezone.now()
    flag_sentence(exercise=exercise, now=now)
    return show_next(request, exercise.session, now)


@require_http_methods(["GET", "POST"])
def journal(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track, form = owned_track(request, track_id), NoteForm(posted(request))
    if form.is_valid():
        if text := form.cleaned_data["note"]:
            track.journal.create(note=text, created_at=timezone.now())
        return redirect(request.path)
    filters = JournalFilter(request.GET, track=track)
    entries = filters.narrow(journal_of(track))
    page = Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"track": track, "form": form, "filters": filters, "page": page, "lines": lines(page)}
    return render(
        request, "drills/_entries.html" if request.htmx else "drills/journal.html", context
    )


@require_POST
def note(request: LearnerRequest, entry_id: UUID) -> HttpResponse:
    entry, form = owned_entry(request, entry_id), NoteForm(request.POST)
    if form.is_valid():
        write_note(entry=entry, note=form.cleaned_data["note"])
    return render(request, "drills/_note.html", {"entry": entry, "refused": form.errors and form})
