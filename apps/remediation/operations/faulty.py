"""A faulty item leaves the rotation with its misses voided, until it is mended or discarded."""

from datetime import datetime

from django.db import transaction

from apps.content.models import BinEntry, Item
from apps.lessons.models import Tidbit
from apps.llm.operations import start_run
from apps.memory.operations.binning import delete_items
from apps.memory.operations.manual import resume_cards, suspend_cards
from apps.practice.grading import Grade, Ruling
from apps.practice.models import Method, Verdict
from apps.practice.operations.judgements import regrade

from ..briefing import mistake_in
from ..causes import Cause
from ..jobs import REWRITE
from ..models import ErrorEpisode, Intervention
from .practising import confirm_cause

REASON = "You marked the question as faulty."


@transaction.atomic
def set_aside(*, episode: ErrorEpisode, now: datetime) -> Intervention:
    intervention = confirm_cause(episode=episode, cause=Cause.FAULTY, now=now)
    for miss in episode.misses.filter(superseded=False):
        ruling = Ruling(miss.card_id, Verdict.NOT_TESTED, "the question was faulty")
        regrade(attempt=miss.attempt, grade=Grade([ruling], Method.SELF), now=now)
    suspend_cards(learner=episode.owner, cards=episode.item.cards.all(), now=now, reason=REASON)
    return intervention


def can_be_rewritten(item: Item) -> bool:
    """A poem's line is the poet's, and a card from Anki shows its note's fields."""
    is_verse = item.entries.filter(stanza__isnull=False).exists()
    return not is_verse and not item.faces


@transaction.atomic
def request_rewrite(*, intervention: Intervention, now: datetime) -> None:
    episode = intervention.episode
    if (intervention.run and intervention.run.pending) or not can_be_rewritten(episode.item):
        return
    mistake = mistake_in(episode, [Cause.FAULTY])
    mistake.studied.name, mistake.studied.meaning = episode.item.front, episode.item.back
    intervention.run = start_run(job=REWRITE, data=mistake, owner=episode.owner, now=now)
    intervention.save(update_fields=["run"])


@transaction.atomic
def put_back(*, intervention: Intervention, now: datetime, rewritten: bool = False) -> None:
    """As it now stands or, with `rewritten`, in the model's words."""
    item, run = intervention.episode.item, intervention.run
    if rewritten and run and run.succeeded:
        rewrite = REWRITE.output_of(run)
        item.front, item.back, item.run = rewrite.front, rewrite.back, run
        item.save()
        Tidbit.objects.filter(item=item).update(by_model=True, by_hand=False)
    resume_cards(learner=item.owner, cards=item.cards.all(), now=now)
    intervention.finished_at = now
    intervention.save(update_fields=["finished_at"])


def discard(*, intervention: Intervention, now: datetime) -> BinEntry | None:
    episode = intervention.episode
    return delete_items(
        learner=episode.owner, items=Item.objects.filter(pk=episode.item_id), now=now
    )
