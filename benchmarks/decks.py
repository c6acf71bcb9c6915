"""Jobs on a large deck: how long each takes, and how long it keeps other writers waiting."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from django.db.models import F, Value
from django.db.models.functions import Concat
from django.utils import timezone

from apps.classes.copies.operations import copy_shared, plan_update, start_update
from apps.classes.models import Copy, Share
from apps.content.models import Deck
from apps.jobs.models import Job
from apps.jobs.tasks import run_job
from apps.memory.operations.binning import start_deletion
from apps.memory.operations.emptying import empty_bin
from apps.memory.operations.policies import set_deck_policy
from apps.memory.operations.restoring import start_restoring

from .apart import cost_of, profile_on
from .material import DECK, LARGE
from .results import Figure, Result
from .sites import add_learner, learner, seeded, studied
from .timing import Clock, Work

MAX_WAIT = Figure(1, "s", "limit")


def decks(clock: Clock) -> Iterator[Result]:
    for name, (work, start) in jobs_on(LARGE).items():
        cost = cost_of(work, start, clock)
        yield Result(
            f"Another writer's wait while a deck of {LARGE:,} cards with history is {name} "
            f"(in {Figure(cost.seconds, 's')})",
            Figure(cost.wait, "s"),
            MAX_WAIT,
            1,
            partial(profile_on, start, work),
        )


def jobs_on(size: int) -> dict[str, tuple[Work, Path]]:
    whole = studied(size)
    binned = seeded(f"binned-{size}", whole, _delete)
    outdated = seeded(f"outdated-{size}", whole, _copy_and_reword)
    return {
        "rescheduled": (_reschedule, whole),
        "copied": (_copy, whole),
        "updated": (_update, outdated),
        "deleted": (_delete, whole),
        "restored": (_restore, binned),
        "emptied from the bin": (_empty, binned),
    }


def _reschedule() -> None:
    set_deck_policy(deck=_deck(), scheduler="fibonacci", now=timezone.now())
    _finish()


def _copy() -> None:
    share = Share.objects.create(deck=_deck())
    copy_shared(share=share, learner=add_learner("reader@example.com"), now=timezone.now())
    _finish()


def _copy_and_reword() -> None:
    _copy()
    learner().items.update(back=Concat(F("back"), Value("!")))


def _update() -> None:
    copy = Copy.objects.get()
    update = plan_update(_deck(), copy)
    start_update(copy=copy, update=update, keep_removed=False, now=timezone.now())
    _finish()


def _delete() -> None:
    start_deletion(deck=_deck(), now=timezone.now())
    _finish()


def _restore() -> None:
    start_restoring(entry=learner().bin_entries.get(), now=timezone.now())
    _finish()


def _empty() -> None:
    empty_bin(learner=learner(), up_to=learner().bin_entries.get(), now=timezone.now())
    _finish()


def _deck() -> Deck:
    return learner().decks.get(name=DECK)


def _finish() -> None:
    run_job(Job.objects.unfinished().get().pk)
    assert not Job.objects.exclude(status=Job.Status.DONE).exists()
