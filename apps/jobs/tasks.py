import time
import traceback
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses

from .failures import JobError, reason_for
from .files import delete_some_expired
from .models import Job
from .operations import claim_job, fail_job, queue_job
from .watching import process_name
from .work import Stopped, Work, reconnect_if_dropped, task_of

ENDED_JOBS_KEPT = timedelta(days=30)
SECONDS_PER_PURGE = 20


def run_job(job_id: int) -> None:
    job = Job.objects.filter(pk=job_id).first()
    with suppress(Learner.DoesNotExist):  # The account has been erased, and the job with it.
        if job and claim_job(job=job, process=process_name(), now=timezone.now()):
            try:
                _perform(Work(job))
            finally:
                if job.is_large:
                    _queue_next_large_job()


def _perform(work: Work) -> None:
    job = work.job
    try:
        import_string(task_of(job).function)(work, **job.arguments)
        if job.is_unfinished:
            work.finish()
    except Stopped:
        pass
    except JobError as error:
        _fail(job, Job.Cause.FORESEEN, str(error), can_retry=error.can_retry)
    except BaseException as error:
        _fail(job, *reason_for(error), can_retry=True, fault=traceback.format_exc())
        raise


def _fail(job: Job, cause: Job.Cause, reason: str, *, can_retry: bool, fault: str = "") -> None:
    reconnect_if_dropped()
    job.status = Job.Status.RUNNING  # A `finish` may have been rolled back.
    fault = fault.replace("\0", "")  # PostgreSQL cannot store it.
    fail_job(
        job=job, cause=cause, reason=reason, can_retry=can_retry, fault=fault, now=timezone.now()
    )


def _queue_next_large_job() -> None:
    waiting = Job.objects.filter(is_large=True, status=Job.Status.WAITING).order_by("changed_at")
    with suppress(DatabaseError):  # The worker's watch queues it a little later.
        if job := waiting.first():
            queue_job(job.pk)


def purge() -> None:
    """Runs hourly, and after a large file is discarded. It queues itself for what it leaves."""
    now, stop_at = timezone.now(), time.monotonic() + SECONDS_PER_PURGE
    for _ in with_pauses(iter(lambda: delete_some_expired(now), False)):
        if time.monotonic() > stop_at:
            async_task("apps.jobs.tasks.purge")
            return
    old = Job.objects.filter(changed_at__lt=now - ENDED_JOBS_KEPT)
    old = old.exclude(pk__in=[job.pk for job in old.outstanding() if task_of(job).cancel_leaves])
    for owner_id in set(old.values_list("owner", flat=True)):
        with suppress(Learner.DoesNotExist), learner_lock(owner_id):
            old.filter(owner=owner_id).exclude(pk__in=Job.objects.unfinished()).delete()
