"""From a confirmed cause to the end of its practice."""

from datetime import datetime, timedelta

from django.db import transaction

from apps.content.models import Item
from apps.llm.endpoint import model_is_configured
from apps.llm.operations import start_run
from apps.practice.models import Session
from apps.practice.operations.sessions import start_session

from ..briefing import mistake_in
from ..cases import possible_causes
from ..causes import Cause
from ..evidence import REPAIR
from ..jobs import COACH
from ..models import ErrorEpisode, IllegalMove, Intervention, Status
from .preparing import prepare_steps
from .suggesting import suggest_cause


@transaction.atomic
def confirm_cause(
    *, episode: ErrorEpisode, cause: Cause, now: datetime, rival: Item | None = None
) -> Intervention:
    """Raises `IllegalMove`. Naming the same cause twice changes nothing."""
    episode.refresh_from_db()
    if not episode.suggested_cause:
        suggest_cause(episode=episode, now=now)
    unfinished = episode.interventions.filter(finished_at=None).first()
    if unfinished and unfinished.cause == cause and rival in (None, episode.confused_with):
        return unfinished
    episode.confused_with = rival or episode.confused_with
    if cause not in possible_causes(episode):
        raise IllegalMove(f"“{cause.label}” cannot apply to this card.")
    if cause == Cause.MIXED_UP and episode.confused_with is None:
        raise IllegalMove("A mix-up needs the other card.")

    is_faulty = cause == Cause.FAULTY
    episode.move_to(Status.ITEM_FAULTY if is_faulty else Status.CAUSE_CONFIRMED)
    episode.confirmed_cause, episode.closed_at = cause, now if is_faulty else None
    if episode.run and not episode.run.succeeded:
        episode.run = None  # The suggestion that stood was the rules'.
    episode.save()
    if unfinished:
        unfinished.delete()
    return episode.interventions.create(
        cause=cause, suggested_cause=episode.suggested_cause, started_at=now
    )


@transaction.atomic
def open_practice(*, episode: ErrorEpisode, now: datetime) -> Session:
    """Carries on with the practice for the confirmed cause, or starts it. Raises `IllegalMove`."""
    waiting = episode.interventions.filter(episode__status=Status.CAUSE_CONFIRMED, finished_at=None)
    intervention = waiting.first()
    if intervention is None:
        raise IllegalMove("There is nothing to practise.")
    if intervention.session and not intervention.session.ended_at:
        return intervention.session

    cause, learner = Cause(intervention.cause), episode.owner
    session = start_session(learner=learner, kind=REPAIR, moves_cards=False, now=now)
    intervention.session = session
    if model_is_configured() and cause != Cause.OUT_OF_TIME and not intervention.steps:
        mistake = mistake_in(episode, [cause])
        intervention.run = intervention.run or start_run(
            job=COACH, data=mistake, owner=learner, now=now
        )
    intervention.save()
    if intervention.run is None:
        prepare_steps(intervention=intervention)
    return session


def note_progress(*, session: Session, now: datetime) -> None:
    """Once every step has been answered, the episode waits for its probe on a later day."""
    intervention = Intervention.objects.filter(session=session, finished_at=None).first()
    answered = session.exercises.filter(attempt__isnull=False).values("position").distinct().count()
    if intervention is None or answered < len(intervention.steps):
        return
    intervention.finished_at = now
    intervention.save(update_fields=["finished_at"])
    episode = intervention.episode
    episode.move_to(Status.INTERVENED)
    episode.probe_due = session.owner.study_date(now) + timedelta(days=1)
    episode.save()
