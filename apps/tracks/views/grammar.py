from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest

from ..access import owned_track
from ..operations import grammar
from ..records import factor_rows


@never_cache
@require_GET
def checklist(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    grammar.refresh_factors(track=track)
    context = {"track": track, "rows": factor_rows(track, timezone.now())}
    return render(request, "tracks/grammar.html", context)


@require_POST
def tick(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track, keys = owned_track(request, track_id), request.POST.getlist("factor")
    if "ticked" in request.POST:
        grammar.tick_factors(track=track, keys=keys, now=timezone.now())
    else:
        grammar.untick_factors(track=track, keys=keys)
    return render(request, "tracks/_ticked.html", {"track": track})


@require_POST
def tick_level(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    grammar.tick_level(track=track, now=timezone.now())
    return redirect("tracks:grammar", track.uuid)
