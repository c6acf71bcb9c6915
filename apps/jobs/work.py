"""What a kind of long work provides, and what it is given."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.module_loading import import_string

from apps.accounts.locking import learner_lock

from .failures import CANCELLED
from .models import Job

SECONDS_BETWEEN_REPORTS = 0.5


class Task:
    """A kind of job. Jobs store the subclass's dotted path, so moving it takes a migration."""

    function: ClassVar[str]
    """Called as `function(work, **arguments)`. A path, so that only the worker imports it."""

    resumes: ClassVar[bool] = False
    """Whether it starts again by itself when its worker has died."""

    can_cancel: ClassVar[bool] = True

    ends_in_long_transaction: ClassVar[bool] = False
    """Cancel then does not wait for the lock, and so `stopped` is missed if the request dies."""

    cancel_leaves: ClassVar[str] = ""
    """Completes “If you cancel, …” if some work stays done. A stopped job is then never purged."""

    is_listed: ClassVar[bool] = True
    """Whether the Library lists it. Work that only matters on its own page is not."""

    def patience(self) -> timedelta:
        """How long it may go without reporting progress."""
        return timedelta(minutes=10)

    def stopped(self, job: Job, now: datetime) -> None:
        """The job has failed or been cancelled. Called under the lock, in any process."""

    def retried(self, job: Job, now: datetime) -> None:
        """The job is waiting again. Called under the lock."""

    def explain(self, job: Job) -> str:
        """Why the job has stopped, and how that leaves things."""
        return job.reason or CANCELLED

    def next_page(self, job: Job) -> str:
        """Where the job's own page leads once it is done."""
        return ""

    def say_done(self, request: HttpRequest, job: Job) -> None:
        """Leaves a message for that next page."""


def task_of(job: Job) -> Task:
    task: Task = import_string(job.task)()
    return task


def reconnect_if_dropped() -> None:
    """For after a long wait, during which the database may have restarted."""
    if not connection.is_usable():
        connection.close()


class Stopped(Exception):
    """The job was cancelled, given up or retried, and is no longer this process's to do."""


class Work:
    """One try at a job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._next_report = 0.0

    @property
    def _still_ours(self) -> QuerySet[Job]:
        return Job.objects.filter(
            pk=self.job.pk, try_number=self.job.try_number, status=Job.Status.RUNNING
        )

    @contextmanager
    def lock(self) -> Iterator[None]:
        """The learner's lock. Nothing written under it can follow a cancellation."""
        with learner_lock(self.job.owner_id):
            if not self._still_ours.exists():
                raise Stopped
            yield

    def progress(self, step: str, done: float | None = None) -> None:
        """Cheap enough to call for every row. `done` runs from 0 to 1 over the whole job."""
        if step != self.job.step or time.monotonic() >= self._next_report:
            self._change(step=step, progress=done)
            self._next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS

    def remember(self, **arguments: Any) -> None:
        """Adds to what a later try is called with."""
        self._change(arguments=self.job.arguments | arguments)

    def finish(self, result: dict[str, Any] | None = None) -> None:
        """Call it in the last transaction. Otherwise the job is done when its function returns."""
        self._change(status=Job.Status.DONE, progress=1, result=result or {})

    def _change(self, **values: object) -> None:
        with learner_lock(self.job.owner_id):
            now = timezone.now()
            if not self._still_ours.update(**values, changed_at=now, beat_at=now):
                raise Stopped
        vars(self.job).update(values)
