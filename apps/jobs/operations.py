"""A job's life: waiting, claimed once, ended once, and perhaps waiting again."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, connection, models
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock

from .failures import WORKER_DIED, reason_for_silence
from .models import Job
from .models.jobs import MAX_TITLE_LENGTH, JobQuerySet, subject_name, task_name
from .work import Task, task_of

Status = Job.Status
RUN_JOB = "apps.jobs.tasks.run_job"
MAX_AUTOMATIC_TRIES = 3
# django-q2 wants a number. A job is ended long before, once it stops reporting progress.
QUEUE_TIME_LIMIT = timedelta(days=7)


def start_job(
    *,
    task: type[Task],
    owner_id: int,
    title: str,
    now: datetime,
    arguments: dict[str, Any] | None = None,
    subject: models.Model | None = None,
    is_large: bool = False,
    enqueue: bool = True,
) -> Job:
    """For work too small to wait for, pass `enqueue=False`, commit, and call `tasks.run_job`."""
    with learner_lock(owner_id):
        job = Job.objects.create(
            owner_id=owner_id,
            task=task_name(task),
            arguments=arguments or {},
            subject=subject_name(subject) if subject else "",
            title=Truncator(title).chars(MAX_TITLE_LENGTH),
            is_large=is_large,
            created_at=now,
            changed_at=now,
            beat_at=now,
        )
        if enqueue:
            queue_job(job.pk)
    return job


def find_or_start_job(*, subject: models.Model, owner_id: int, start: Callable[[], Job]) -> Job:
    """The subject's latest job. Only if it has none is the lock taken, and `start` called."""
    jobs = Job.objects.about(subject)
    if job := jobs.first():
        return job
    with learner_lock(owner_id):
        return jobs.first() or start()


def queue_job(job_id: int) -> None:
    """Safe to repeat: of all the deliveries, one claims the job."""
    async_task(RUN_JOB, job_id, timeout=int(QUEUE_TIME_LIMIT.total_seconds()))


def claim_job(*, job: Job, process: str, now: datetime) -> bool:
    if job.status != Status.WAITING:
        return False
    try:
        with learner_lock(job.owner_id):
            return _move(job, now, status=Status.RUNNING, process=process, claimed_at=now)
    except IntegrityError:  # Another large job is running, and queues this one when it ends.
        return False


def fail_job(
    *,
    job: Job,
    reason: str,
    now: datetime,
    cause: Job.Cause = Job.Cause.FORESEEN,
    can_retry: bool = True,
    fault: str = "",
) -> None:
    why = {"cause": cause, "reason": reason, "fault": fault}
    with learner_lock(job.owner_id, despite_hold=True):
        if job.is_unfinished and _move(job, now, status=Status.FAILED, can_retry=can_retry, **why):
            task_of(job).stopped(job, now)


def cancel_job(*, job: Job, now: datetime) -> None:
    with learner_lock(job.owner_id, despite_hold=True):
        job.refresh_from_db()
        if job.is_unfinished and task_of(job).can_cancel:
            _move(job, now, status=Status.CANCELLED)
            task_of(job).stopped(job, now)


def interrupt_job(*, job: Job, now: datetime) -> None:
    """Cancels it, even if it holds the lock until it ends, as on PostgreSQL it may."""
    may_hold_lock = task_of(job).ends_in_long_transaction and connection.vendor == "postgresql"
    if may_hold_lock and job.status == Status.RUNNING and _move(job, now, status=Status.CANCELLED):
        with learner_lock(job.owner_id):  # The job lets go at its next report.
            if _unchanged(job).exists():
                task_of(job).stopped(job, now)
    else:
        cancel_job(job=job, now=now)


def withdraw_jobs(*, jobs: JobQuerySet, now: datetime) -> None:
    """Ends for good what later work has overtaken. Call it under the lock."""
    for job in jobs.exclude(status=Status.DONE).exclude(can_retry=False, is_dismissed=True):
        cancel_job(job=job, now=now)
        Job.objects.filter(pk=job.pk).update(can_retry=False, is_dismissed=True)


def on_forget(*, learner_id: int) -> None:
    """Nothing more is done for a closed account, or sent to a model."""
    withdraw_jobs(jobs=Job.objects.filter(owner=learner_id).unfinished(), now=timezone.now())


def dismiss_job(*, job: Job) -> None:
    with learner_lock(job.owner_id):
        Job.objects.stopped().filter(pk=job.pk).update(is_dismissed=True)


def retry_job(*, job: Job, now: datetime) -> None:
    """A second tap finds nothing to do."""
    with learner_lock(job.owner_id):
        if job.has_stopped and job.can_retry and _wait_again(job, now):
            task_of(job).retried(job, now)


def end_if_dead(*, job: Job, now: datetime) -> None:
    """A killed worker cannot say so. Whoever next looks at its job sees the silence."""
    if job.status != Status.RUNNING or not job.is_silent(now):
        return
    with learner_lock(job.owner_id, despite_hold=True):
        # The beat may have been waiting for the same lock.
        if not _unchanged(job).filter(beat_at=job.beat_at).exists():
            job.refresh_from_db()
        elif task_of(job).resumes and job.try_number < MAX_AUTOMATIC_TRIES:
            _wait_again(job, now)
        else:
            cause, reason = reason_for_silence(since=job.changed_at, now=now)
            fault = WORKER_DIED if cause == Job.Cause.INTERRUPTED else reason
            fail_job(job=job, cause=cause, reason=reason, fault=fault, now=now)


def _wait_again(job: Job, now: datetime) -> bool:
    moved = _move(
        job,
        now,
        status=Status.WAITING,
        try_number=job.try_number + 1,
        step="",
        progress=None,
        cause="",
        reason="",
        fault="",
        is_dismissed=False,
    )
    if moved:
        queue_job(job.pk)
    return moved


def _move(job: Job, now: datetime, **values: object) -> bool:
    values |= {"changed_at": now, "beat_at": now}
    moved = bool(_unchanged(job).update(**values))
    if moved:
        vars(job).update(values)
    return moved


def _unchanged(job: Job) -> QuerySet[Job]:
    """Its row, unless another process has moved it on since it was read."""
    return Job.objects.filter(pk=job.pk, try_number=job.try_number, status=job.status)
