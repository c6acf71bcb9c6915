"""What the runner calls when a judgement is made or withdrawn."""

from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from apps.content.models import Item
from apps.drills.exercises import Translate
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
    if judgement.verdict == Verdict.WRONG or _is_repeated_slip(judgement):
        _add_miss(judgement, now)


def on_judgement_withdrawn(*, judgement: Judgement, now: datetime) -> None:
    if PROBE_KEY in judgement.attempt.exercise.content:
        withdraw_transfer(judgement=judgement)
    if judgement.verdict not in (Verdict.WRONG, Verdict.CLOSE):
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
    is_sentence = judgement.attempt.exercise.type == Translate.name
    slips = filter(_is_slip, _since_last_repair(item)) if is_sentence else ()
    episode.misses.add(judgement, *slips)
    episode.card_id = judgement.card_id
    _weigh(episode)


def _is_slip(judgement: Judgement) -> bool:
    """In a sentence, close is often a wrong ending. On a flashcard it is only a typing slip."""
    if judgement.verdict != Verdict.CLOSE:
        return False
    exercise = judgement.attempt.exercise
    return exercise.type == Translate.name and PROBE_KEY not in exercise.content


def _is_repeated_slip(judgement: Judgement) -> bool:
    if not _is_slip(judgement):
        return False
    latest = _since_last_repair(Item.with_bin.get(cards=judgement.card_id))
    return sum(each.verdict == Verdict.WRONG or _is_slip(each) for each in latest) > 1


def _since_last_repair(item: Item) -> QuerySet[Judgement]:
    """Those of the item's latest answers that no closed episode has dealt with."""
    closed = item.episodes.filter(closed_at__gte=OuterRef("made_at"))
    answers = answers_on(item).filter(~Exists(closed))
    return answers.select_related("attempt__exercise")[:MISSES_WEIGHED]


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
