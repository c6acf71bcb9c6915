"""What the runner calls when a judgement is made or withdrawn."""

from datetime import datetime

from apps.content.models import Item
from apps.memory.models import Card
from apps.practice.models import Attempt, Judgement, Verdict

from ..evidence import MISSES_WEIGHED, REPAIR, answers_on
from ..models import UNCLOSED, ErrorEpisode, Status
from ..probes import PROBE_KEY
from .practising import note_progress
from .transfers import record_transfer, withdraw_transfer

# Reasons to ask, each worth more than those before it together.
CONFIDENT, REPEATED, MIXED_UP, RECURRED = 1, 2, 4, 8


def on_judgement_made(*, judgement: Judgement, now: datetime) -> None:
    exercise = judgement.attempt.exercise
    if exercise.session.kind == REPAIR:
        note_progress(session=exercise.session, now=now)
        return
    if PROBE_KEY in exercise.content and judgement.card_id == exercise.card_id:
        record_transfer(judgement=judgement, now=now)
    if judgement.verdict == Verdict.WRONG:
        _add_miss(judgement, now)


def on_judgement_withdrawn(*, judgement: Judgement, now: datetime) -> None:
    if PROBE_KEY in judgement.attempt.exercise.content:
        withdraw_transfer(judgement=judgement)
    if judgement.verdict != Verdict.WRONG:
        return
    for episode in judgement.episodes.filter(status__in=UNCLOSED):
        episode.misses.remove(judgement)
        if episode.misses.exists():
            _weigh(episode)
        else:
            episode.delete()


def _add_miss(judgement: Judgement, now: datetime) -> None:
    item = Item.with_bin.get(cards=judgement.card_id)
    episode = item.episodes.filter(status__in=UNCLOSED).first()
    if episode is None:
        if _is_first_meeting(judgement, item):
            return
        episode = item.episodes.create(
            owner_id=item.owner_id, card_id=judgement.card_id, opened_at=now
        )
    episode.misses.add(judgement)
    episode.card_id = judgement.card_id
    _weigh(episode)


def _is_first_meeting(judgement: Judgement, item: Item) -> bool:
    reviews = sum(Card.with_bin.filter(item=item).values_list("reviews", flat=True))
    reviewed_before = reviews > (judgement.review_sequence is not None)
    return not reviewed_before and not answers_on(item).exclude(pk=judgement.pk).exists()


def _weigh(episode: ErrorEpisode) -> None:
    """Only misses among the item's latest answers count. The cause is looked for when asking."""
    latest = list(answers_on(episode.item).values_list("id", flat=True)[:MISSES_WEIGHED])
    recent = episode.misses.filter(id__in=latest)
    misses = list(recent.values_list("mistaken_for", "attempt__confidence"))
    episode.concern = (
        CONFIDENT * any(confidence == Attempt.Confidence.SURE for _, confidence in misses)
        + REPEATED * (len(misses) > 1)
        + MIXED_UP * any(other for other, _ in misses)
        + RECURRED * (episode.recurrences > 0)
    )
    if episode.status == Status.OPEN:
        episode.suggested_cause, episode.evidence, episode.run = "", "", None
    episode.save()
