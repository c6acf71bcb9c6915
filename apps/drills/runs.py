"""How long the runs that wrote sentences are needed."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Q

from apps.content.models import BinEntry
from apps.practice.models import Exercise
from apps.tracks.models import Track

from .exercises import Translate
from .models import UpcomingSentence


def runs_in_questions(*, learner_id: int) -> Q:
    """A sentence's run is linked from the journal only once the sentence has been answered."""
    tracks = Track.with_bin.filter(owner=learner_id).values("uuid")
    sentences = Exercise.objects.filter(
        session__owner=learner_id, session__reference__in=tracks, type=Translate.name, attempt=None
    )
    runs = []
    for run in sentences.values_list("content__run", flat=True):
        with suppress(ValueError):  # A built-in sentence has none.
            runs.append(UUID(str(run)))
    return Q(uuid__in=runs)


def on_destroy(*, entry: BinEntry) -> None:
    """A session outlives its track, but its next sentence will never be asked."""
    tracks = Track.with_bin.filter(owner=entry.owner_id).values("uuid")
    upcoming = UpcomingSentence.objects.filter(session__owner=entry.owner_id)
    upcoming.exclude(session__reference__in=tracks).delete()
