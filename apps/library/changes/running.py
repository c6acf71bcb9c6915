"""The rows are chosen when the learner asks. What matches only later is not touched."""

import json
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.module_loading import import_string

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses
from apps.content.messages import say_binned
from apps.content.models import BinEntry, Deck
from apps.content.wording import counted
from apps.jobs.failures import JobError
from apps.jobs.models import Job
from apps.jobs.models.jobs import task_name
from apps.jobs.operations import start_job
from apps.jobs.work import Task, Work

from .base import Change, Counts

MAX_BATCHES_AT_ONCE = 4


@dataclass(frozen=True)
class Done:
    text: str
    entry: BinEntry | None = None
    """What Undo would restore."""


class ChangeMany(Task):
    function = "apps.library.changes.running.change_in_batches"
    resumes = True
    cancel_leaves = "what has been changed so far stays changed"

    def explain(self, job: Job) -> str:
        return f"{super().explain(job)} So far: {_done_by(job).text}"

    def next_page(self, job: Job) -> str:
        return str(job.arguments["next_page"])

    def say_done(self, request: HttpRequest, job: Job) -> None:
        done = _done_by(job)
        say_binned(request, done.text, done.entry)


def perform(
    *,
    learner: Learner,
    change: Change,
    rows: QuerySet[Any],
    now: datetime,
    next_page: str = "",
    subject: Model | None = None,
) -> Done | Job:
    """Says what it changed or, for many rows, returns the job that will lead to `next_page`."""
    batches = list(change.batches(rows))
    if len(batches) > MAX_BATCHES_AT_ONCE:
        stored = {"kind": task_name(type(change)), "options": asdict(change)}
        return start_job(
            task=ChangeMany,
            owner_id=learner.pk,
            title=f"{change.title} {counted(sum(map(len, batches)), change.noun)}",
            arguments=stored | {"batches": _packed(batches), "next_page": next_page},
            subject=subject,
            is_large=True,
            now=now,
        )
    counts: Counts = Counter()
    for ids in with_pauses(batches):
        with learner_lock(learner.pk):
            change.apply(learner, ids, counts, now)
    return _done(change, counts)


def change_in_batches(
    work: Work, batches: str, finished: int = 0, counts: dict[str, int] | None = None, **_: Any
) -> None:
    """A batch and the note that it is finished are one transaction, so none is done twice."""
    change, so_far, parts = _change_of(work.job), Counter(counts), _unpacked(batches)
    total = sum(map(len, parts))
    for ids in with_pauses(parts[finished:]):
        done = sum(map(len, parts[:finished]))
        work.progress(f"{done:,} of {counted(total, change.noun)} done", done / total)
        with work.lock():
            try:
                change.apply(work.job.owner, ids, so_far, timezone.now())
            except Deck.DoesNotExist:
                raise JobError("Its deck has been deleted.", can_retry=True) from None
            finished += 1
            work.remember(finished=finished, counts=dict(so_far))


def _change_of(job: Job) -> Change:
    change: Change = import_string(job.arguments["kind"])(**job.arguments["options"])
    return change


def _done_by(job: Job) -> Done:
    return _done(_change_of(job), Counter(job.arguments.get("counts")))


def _done(change: Change, counts: Counts) -> Done:
    entry = BinEntry.objects.filter(pk=counts["entry_id"], emptied=False).first()
    return Done(change.describe(counts), entry)


def _packed(batches: list[list[int]]) -> str:
    """The job's row is written after every batch. The steps between ids compress to very little."""
    steps = [[later - earlier for earlier, later in pairwise([0, *ids])] for ids in batches]
    return b64encode(zlib.compress(json.dumps(steps).encode())).decode()


def _unpacked(text: str) -> list[list[int]]:
    return [list(accumulate(steps)) for steps in json.loads(zlib.decompress(b64decode(text)))]
