from typing import Any
from uuid import UUID

from django.contrib import messages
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

WORDS_SHOWN = 4
EXAMPLES_SHOWN = 5


@require_GET
def dictionary(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    text = request.GET.get("q", "").strip()
    context = {"track": track, "text": text, "max_length": MAX_WORD_LENGTH}
    if track.pack:
        context |= _entries(track.pack, text)
    return render(request, "tracks/dictionary.html", context)


def _entries(pack: Pack, text: str) -> dict[str, Any]:
    words = look_up(pack, text)[:WORDS_SHOWN]
    entries = [(word, examples_of(pack, word, EXAMPLES_SHOWN)) for word in words]
    return {"pack": pack, "entries": entries, "sources": pack.sources.all()}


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
