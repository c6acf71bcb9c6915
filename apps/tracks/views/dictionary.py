from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.lexicon.downloads import offer_for
from apps.lexicon.jobs import pack_jobs, start_download
from apps.lexicon.limits import MAX_WORD_LENGTH, PackError
from apps.lexicon.models import Pack, PackSettings
from apps.lexicon.queries import examples_of, look_up

from ..access import owned_track
from ..forms import AssumeForm
from ..knowledge import knowledge_of
from ..models import Track
from ..operations.course import assume_word, doubt_word

WORDS_SHOWN = 4
EXAMPLES_SHOWN = 5


@require_GET
def dictionary(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    text = request.GET.get("q", "").strip()
    context = {"track": track, "text": text, "max_length": MAX_WORD_LENGTH}
    if track.pack:
        context |= _entries(track, track.pack, text)
    return render(request, "tracks/dictionary.html", context)


def _entries(track: Track, pack: Pack, text: str) -> dict[str, Any]:
    entries = []
    if words := look_up(pack, text)[:WORDS_SHOWN]:
        known = knowledge_of(track.owner, track.language)
        entries = [(w, examples_of(pack, w, EXAMPLES_SHOWN), known.of(w.lemma)) for w in words]
    return {"pack": pack, "entries": entries, "sources": pack.sources.all()}


@require_POST
def assume(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    """The learner says that they know a word, or takes that back."""
    track, form = owned_track(request, track_id), AssumeForm(request.POST)
    if not form.is_valid():
        raise BadRequest("Name a word.")
    word, reason = form.cleaned_data["word"], form.cleaned_data["reason"]
    if reason:
        assume_word(track=track, word=word, reason=reason, now=timezone.now())
    else:
        doubt_word(track=track, word=word, now=timezone.now())
    standing = knowledge_of(request.user, track.language).of(word)
    context = {"track_id": track.uuid, "lemma": word, "standing": standing}
    return render(request, "tracks/_standing.html", context)


@require_GET
def offer(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    """Asking the sources takes a moment, so a page fetches this after it has appeared."""
    track = owned_track(request, track_id)
    languages = track.pack_languages
    jobs = pack_jobs(languages)
    context: dict[str, Any] = {
        "track": track,
        "languages": languages,
        "job": jobs.filter(owner=request.user).first(),
        "is_coming": jobs.unfinished().exists(),
        "is_allowed": PackSettings.current().allows_downloads,
    }
    if context["is_allowed"] and not (track.pack or context["is_coming"]):
        try:
            context["offer"] = offer_for(languages)
        except PackError as error:
            context["problem"] = str(error)
    return render(request, "tracks/_pack_offer.html", context)


@require_POST
def download(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    try:
        start_download(owner_id=track.owner_id, languages=track.pack_languages, now=timezone.now())
    except PackError as error:
        messages.error(request, str(error))
    return redirect("tracks:dictionary", track.uuid)
