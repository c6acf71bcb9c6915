from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.content.messages import say_binned

from ..access import owned_track
from ..forms import NewTrackForm, TrackSettingsForm
from ..knowledge import knowledge_of
from ..operations.binning import delete_track
from ..operations.tracks import create_track, set_threshold, star_track
from ..overview import overviews


@require_GET
def index(request: LearnerRequest) -> HttpResponse:
    context = {"overviews": overviews(request.user, timezone.now())}
    return render(request, "tracks/index.html", context)


def new(request: LearnerRequest) -> HttpResponse:
    form = NewTrackForm(posted(request))
    if not form.is_valid():
        return render(request, "tracks/new.html", {"form": form})
    return redirect(create_track(owner=request.user, now=timezone.now(), **form.cleaned_data))


def track_settings(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    form = TrackSettingsForm(posted(request), track=track)
    if not form.is_valid():
        return render(request, "tracks/settings.html", {"track": track, "form": form})
    track.descriptor, track.level = form.cleaned_data["descriptor"], form.cleaned_data["level"]
    track.save(update_fields=["descriptor", "level"])
    set_threshold(track=track, threshold=form.cleaned_data["threshold"] / 100, now=timezone.now())
    messages.success(request, "The language’s settings are saved.")
    return redirect("tracks:settings", track.uuid)


@require_GET
def words_known(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    """It reads every word of the pack, so a page fetches it after it has appeared."""
    track = owned_track(request, track_id)
    known = knowledge_of(request.user, track.language)
    context: dict[str, object] = {"track": track, "counts": known.counts}
    if track.pack and track.pack.running_words:
        covered, coming = known.coverage(track.pack)
        context["coverage"] = {"known": int(100 * covered), "begun": int(100 * (covered + coming))}
    return render(request, "tracks/_words_known.html", context)


@require_POST
def star(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    star_track(track=owned_track(request, track_id), starred="starred" in request.POST)
    return redirect("tracks:index")


@require_POST
def delete(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    entry = delete_track(track=track, now=timezone.now())
    say_binned(request, f"Moved “{track}” to the bin.", entry)
    return redirect("tracks:index")
