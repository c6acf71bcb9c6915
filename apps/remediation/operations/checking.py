from datetime import datetime

from apps.practice.models import Session
from apps.practice.operations.sessions import start_session
from apps.practice.queries import unfinished_today

from ..models import ErrorEpisode, IllegalMove
from ..probes import CHECK, track_of
from ..queries import is_probe_due


def open_check(*, episode: ErrorEpisode, now: datetime) -> Session:
    """A session of the episode's probe alone. Raises `IllegalMove` unless that is due."""
    if not is_probe_due(episode, now):
        raise IllegalMove("There is nothing to check.")
    learner, track, uuid = episode.owner, track_of(episode), str(episode.uuid)
    return unfinished_today(learner, now, kind=CHECK, options__episode=uuid) or start_session(
        learner=learner,
        kind=CHECK,
        reference=track.uuid if track else None,
        options={"episode": uuid},
        budget_count=1,
        now=now,
    )
