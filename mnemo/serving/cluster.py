"""django-q2's cluster, made to report its health and to exit rather than hang."""

import logging
import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any
from uuid import uuid4

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection
from django.utils import timezone
from django_q import cluster
from django_q.models import OrmQ

from apps.accounts.storage.faults import StorageFault, note_storage_fault
from apps.admin_console.models import BEAT_EVERY, Worker
from apps.admin_console.operations import record_beat
from apps.jobs import watching
from apps.jobs.operations import QUEUE_TIME_LIMIT

from .clock import bring_jobs_forward
from .keeper import FORKS
from .loading import load_jobs
from .stop_request import StopRequest

logger = logging.getLogger(__name__)

IDLE, OUT_OF_TIME = -1, 0
SECONDS_BETWEEN_BEATS = 5

if not FORKS:  # django-q2 forks wherever it can.
    cluster.get_mp_context = multiprocessing.get_context


class QueueWatch:
    def __init__(self) -> None:
        self._first_in_line: int | None = None

    def is_moving(self) -> bool:
        """False when the job at the front of the queue was already there at the last look."""
        waiting = OrmQ.objects.filter(lock__lt=timezone.now()).order_by("pk")
        before = self._first_in_line
        self._first_in_line = waiting.values_list("pk", flat=True).first()
        return before is None or before != self._first_in_line


class Cluster(cluster.Sentinel):  # type: ignore[misc]
    def __init__(self, heartbeat: Path | None) -> None:
        super().__init__(Event(), Event(), uuid4(), start=False)
        self._heartbeat = heartbeat
        self._queue = QueueWatch()
        self._name = watching.process_name()
        self._next_beat = self._next_report = 0.0
        self._stop_request = StopRequest()
        # A job past its time limit is ended with SIGTERM, so children must not catch it.
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))

    def status(self) -> Any:
        """The guard loop asks for this twice a second, which makes it the place to look around."""
        if self._stop_request.made:
            self.stop_event.set()
        elif time.monotonic() > self._next_beat:
            self._next_beat = time.monotonic() + SECONDS_BETWEEN_BEATS
            self._look_around()
        return super().status()

    def start(self) -> None:
        load_jobs()
        super().start()
        Worker.objects.filter(name=self._name).delete()

    def reincarnate(self, process: Any) -> None:
        # Killed while it waited on a queue, a process takes the queue's lock with it.
        if process.exitcode and (process not in self.pool or self._is_idle(process)):
            if self._stop_request.made:
                sys.exit()  # Some hosts stop a service by signalling all of its processes.
            raise CommandError("One of the worker's processes was killed.")
        super().reincarnate(process)

    def _look_around(self) -> None:
        try:
            bring_jobs_forward(timezone.now())
            self._watch_jobs()
            if self._queue.is_moving() or not any(map(self._is_idle, self.pool)):
                self._beat()
        except DatabaseError as error:
            fault = note_storage_fault(error)
            # Connections that were opened read-only stay so, and a new worker has new ones.
            if not isinstance(error, OperationalError):
                raise
            # Exiting would take the jobs in progress with it, and the database may soon be back.
            logger.warning("The worker cannot reach the database: %s", error)
            if fault is not StorageFault.FULL:
                connection.close()
            elif self._heartbeat:
                self._heartbeat.touch()  # A new worker would have no more room than this one.

    def _watch_jobs(self) -> None:
        now = timezone.now()
        # A child's timer counts down from the time limit, which is far longer for a `Job`.
        limit = QUEUE_TIME_LIMIT.total_seconds()
        in_jobs = {
            watching.process_name(worker.pid): worker
            for worker in self.pool
            if worker.is_alive() and worker.timer.value > limit / 2
        }
        watching.beat(busy=list(in_jobs), now=now)
        watching.end_dead_jobs(now)
        for name, worker in in_jobs.items():
            has_begun = limit - worker.timer.value > SECONDS_BETWEEN_BEATS
            if has_begun and watching.is_overstaying(process=name, now=now):
                worker.timer.value = OUT_OF_TIME
        if any(map(self._is_idle, self.pool)):
            watching.queue_stranded_job(now)

    def _beat(self) -> None:
        """The file is for `serve`, and the row for the console, which may be on another machine."""
        if self._heartbeat:
            self._heartbeat.touch()
        if time.monotonic() > self._next_report:
            self._next_report = time.monotonic() + BEAT_EVERY.total_seconds()
            with suppress(OperationalError):  # A long import can hold SQLite's write lock.
                record_beat(name=self._name, now=timezone.now())

    @staticmethod
    def _is_idle(worker: Any) -> bool:
        return bool(worker.timer.value == IDLE)
