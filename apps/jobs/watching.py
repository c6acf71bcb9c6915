"""What the worker's parent process does for its children's jobs, every few seconds.

It beats for them, so a job needs no thread of its own and may wait as long as a model takes.
"""

import os
import socket
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Q
from django_q.models import OrmQ

from apps.accounts.models import Learner

from .failures import STUCK
from .models import Job
from .operations import end_if_dead, fail_job, queue_job
from .work import task_of

Status = Job.Status
# Long enough for a cancelled job to reach its next report and tidy up.
GRACE = timedelta(seconds=30)
STRANDED_AFTER = timedelta(seconds=10)


def process_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def beat(*, busy: Collection[str], now: datetime) -> None:
    """Vouches for the jobs of the `busy` processes, and for those that wait their turn."""
    alive = Job.objects.filter(
        Q(status=Status.WAITING) | Q(status=Status.RUNNING, process__in=busy)
    )
    if alive.exists():
        alive.update(beat_at=now)


def end_dead_jobs(now: datetime) -> None:
    for job in Job.objects.filter(status=Status.RUNNING):
        with suppress(Learner.DoesNotExist):
            end_if_dead(job=job, now=now)


def is_overstaying(*, process: str, now: datetime) -> bool:
    """Whether the process is stuck in a job, or carries on with one that has been stopped."""
    job = Job.objects.filter(process=process).order_by("claimed_at").last()
    if job is None:
        return False
    if job.status == Status.RUNNING and now - job.changed_at > task_of(job).patience():
        fail_job(job=job, cause=Job.Cause.STUCK, reason=STUCK, fault=STUCK, now=now)
        return True
    return job.status not in (Status.RUNNING, Status.DONE) and now - job.changed_at > GRACE


def queue_stranded_job(now: datetime) -> None:
    """For an idle worker. A killed one can take a message with it, for five minutes."""
    if OrmQ.objects.filter(lock__lte=now).exists():
        return
    stranded = Job.objects.filter(status=Status.WAITING, changed_at__lt=now - STRANDED_AFTER)
    if Job.objects.filter(status=Status.RUNNING, is_large=True).exists():
        stranded = stranded.filter(is_large=False)
    if job := stranded.order_by("changed_at").first():
        queue_job(job.pk)
