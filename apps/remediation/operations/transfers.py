"""A probe's answer settles its episode, and taking the answer back unsettles it."""

from datetime import datetime, timedelta

from apps.practice.figures import GRADED
from apps.practice.models import Judgement, Verdict

from ..models import UNCLOSED, ErrorEpisode, Intervention, Status, TransferAttempt
from ..probes import PROBE_KEY


def record_transfer(*, judgement: Judgement, now: datetime) -> None:
    """A probe that is skipped, close, or right only with a hint proves nothing and comes again."""
    if judgement.verdict not in GRADED:
        return
    intervention = Intervention.objects.filter(
        uuid=judgement.attempt.exercise.content[PROBE_KEY],
        episode__item=judgement.card.item_id,
        episode__status=Status.INTERVENED,
        transfer=None,
    ).first()
    if intervention is None:
        return
    episode = intervention.episode
    passed = judgement.verdict == Verdict.CORRECT and not judgement.attempt.hint_used
    if not passed and judgement.verdict != Verdict.WRONG:
        episode.probe_due = episode.owner.study_date(now) + timedelta(days=1)  # It was just shown.
        episode.save(update_fields=["probe_due"])
        return
    TransferAttempt.objects.create(
        intervention=intervention, judgement=judgement, passed=passed, made_at=now
    )
    if passed:
        episode.move_to(Status.RESOLVED)
        episode.closed_at = now
    else:
        episode.move_to(Status.OPEN)
        episode.recurrences += 1
        episode.quiet_until = None
    episode.save()


def withdraw_transfer(*, judgement: Judgement) -> None:
    """Goes back to waiting for a probe, unless the episode has moved on since."""
    transfer = TransferAttempt.objects.filter(judgement=judgement).first()
    if transfer is None:
        return
    episode = transfer.intervention.episode
    if episode.status == (Status.RESOLVED if transfer.passed else Status.OPEN):
        _absorb_later_episode(episode)
        episode.status, episode.closed_at = Status.INTERVENED, None
    episode.recurrences -= not transfer.passed
    episode.save()
    transfer.delete()


def _absorb_later_episode(episode: ErrorEpisode) -> None:
    """An item has one unclosed episode at most."""
    for later in episode.item.episodes.filter(status__in=UNCLOSED).exclude(pk=episode.pk):
        episode.misses.add(*later.misses.all())
        later.delete()
