"""The worker's queue. It holds learners' jobs, and chores such as erasure that have no `Job`.

A job's own row is the truth about it: its message in the queue may be repeated, lost or stale.
"""

from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet
from django_q.models import Failure, OrmQ

from apps.jobs.models import Job
from apps.jobs.operations import RUN_JOB

from .models import BEAT_EVERY, Worker

SILENCE = 4 * BEAT_EVERY


@dataclass(frozen=True)
class QueueState:
    workers: int
    last_beat: datetime | None
    waiting: int
    waiting_since: datetime | None
    taken: int
    running: list[Job]
    failed: int


@dataclass(frozen=True)
class FailedJob:
    id: str
    name: str
    at: datetime
    cause: str


def queue_state(now: datetime) -> QueueState:
    # A message's `lock` is when it was queued or, once taken, when it may be handed out again.
    chores = [queued.lock for queued in OrmQ.objects.all() if queued.func() != RUN_JOB]
    jobs = Job.objects.filter(status=Job.Status.WAITING).values_list("changed_at", flat=True)
    waiting = [*jobs, *(lock for lock in chores if lock <= now)]
    running = list(Job.objects.filter(status=Job.Status.RUNNING).order_by("claimed_at"))
    return QueueState(
        workers=Worker.objects.filter(seen_at__gt=now - SILENCE).count(),
        last_beat=Worker.objects.order_by("seen_at").values_list("seen_at", flat=True).last(),
        waiting=len(waiting),
        waiting_since=min(waiting, default=None),
        taken=len(running) + sum(lock > now for lock in chores),
        running=running,
        failed=faulty_jobs().count() + failed_chores().count(),
    )


def faulty_jobs() -> QuerySet[Job]:
    """Those that Mnemo or its host failed. A refused file, or a model's error, is no fault."""
    return Job.objects.filter(status=Job.Status.FAILED, can_retry=True).exclude(fault="")


def failed_chores() -> QuerySet[Any]:
    chores: QuerySet[Any] = Failure.objects.exclude(func=RUN_JOB)
    return chores


def failed_jobs() -> list[FailedJob]:
    """The latest first."""
    failed = [
        *(FailedJob(job.uuid.hex, job.task, job.changed_at, job.fault) for job in faulty_jobs()),
        *(
            FailedJob(each.id, each.func, each.stopped, str(each.result))
            for each in failed_chores()
        ),
    ]
    return sorted(failed, key=attrgetter("at"), reverse=True)
