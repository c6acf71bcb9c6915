"""A run's life: queued, claimed once, ended once, and perhaps queued again. A job drives it."""

from contextlib import AbstractContextManager
from copy import copy
from datetime import datetime, timedelta
from hashlib import sha256
from uuid import uuid4

from django.db import transaction
from django.db.models import Q, QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.jobs.models import Job
from apps.jobs.operations import fail_job, find_or_start_job, start_job
from apps.jobs.work import Task

from .caps import use_allowance
from .endpoint import model_is_configured
from .failures import Failure
from .jobs import Input, Output, PromptJob, TranscriptionJob
from .models import GenerationRun
from .queueing import most_seconds_allowed

Status = GenerationRun.Status

USAGE_FIELDS = ["provider", "model", "input_tokens", "output_tokens", "cost"]
RESULT_FIELDS = [
    *USAGE_FIELDS,
    "prompt_version",
    "input_hash",
    "output",
    "requests",
    "responses",
    "status",
    "failure",
    "detail",
    "finished_at",
]


class ModelRun(Task):
    """Keeps a run in step with its job. It never resumes by itself, since a call costs money."""

    function = "apps.llm.tasks.perform_run"
    is_listed = False

    def patience(self) -> timedelta:
        """It reports before each call. The rest is for what a run does between them."""
        return timedelta(seconds=most_seconds_allowed() + 30)

    def stopped(self, job: Job, now: datetime) -> None:
        if job.status == Job.Status.CANCELLED:
            failure = Failure.CANCELLED
        else:
            failure = Failure.TIMEOUT if job.cause == Job.Cause.STUCK else Failure.INTERRUPTED
        if (run := _run_of(job)) and run.pending:
            _give_up(run, failure, now)

    def retried(self, job: Job, now: datetime) -> None:
        if (run := _run_of(job)) and run.failed:
            _queue_again(run, now)

    def explain(self, job: Job) -> str:
        """In the run's words, unless the job knows more: the figures, or that the disk was full."""
        run = _run_of(job)
        if run and run.failed and job.cause not in (Job.Cause.FORESEEN, Job.Cause.NO_ROOM):
            return run.message
        return super().explain(job)


def start_run(
    *, job: PromptJob[Input, Output], data: Input, owner: Learner, now: datetime
) -> GenerationRun:
    """Call it in the transaction that links your row to the run, so the worker finds both."""
    run = create_run(job=job, data=data, owner=owner, now=now)
    _start_job(run, now)
    return run


def create_run(
    *, job: PromptJob[Input, Output], data: Input, owner: Learner | None, now: datetime
) -> GenerationRun:
    """The row alone, which no worker will take."""
    document = data.model_dump_json()
    return GenerationRun.objects.create(
        owner=owner,
        kind=job.kind,
        prompt_version=job.version,
        input=document,
        input_hash=sha256(document.encode()).hexdigest(),
        queued_at=now,
    )


def start_transcription(*, job: TranscriptionJob, owner: Learner, now: datetime) -> GenerationRun:
    run = GenerationRun.objects.create(owner=owner, kind=job.kind, queued_at=now)
    _start_job(run, now)
    return run


def job_of(run: GenerationRun, now: datetime) -> Job:
    """A failed run outlives its job, or comes in an account file. It gets another, for Retry."""

    def start_as_failed() -> Job:
        job = _start_job(run, now, enqueue=False)
        fail_job(job=job, reason=run.message or Failure.INTERRUPTED.label, now=now)
        return job

    assert run.owner_id
    return find_or_start_job(subject=run, owner_id=run.owner_id, start=start_as_failed)


def owner_lock(run: GenerationRun) -> AbstractContextManager[None]:
    """A run that a command started has no learner, and a transaction does for it."""
    return learner_lock(run.owner_id) if run.owner_id else transaction.atomic()


def _queue_again(failed: GenerationRun, now: datetime) -> None:
    """Under the same id, since other rows link to it."""
    if failed.started_at:
        _file_copy(failed)
    GenerationRun(
        pk=failed.pk,
        uuid=failed.uuid,
        owner_id=failed.owner_id,
        kind=failed.kind,
        prompt_version=failed.prompt_version,
        input=failed.input,
        input_hash=failed.input_hash,
        try_number=failed.try_number + 1,
        queued_at=now,
    ).save(force_update=True)


def claim_run(*, run: GenerationRun, now: datetime) -> bool:
    """True for exactly one of the workers that were handed a queued run, if it may start."""
    with owner_lock(run):
        if run.status != Status.QUEUED or not _unchanged(run).exists():
            return False
        if not model_is_configured():
            _give_up(run, Failure.NOT_CONFIGURED, now)
        elif cap := use_allowance(run.owner, now):
            _give_up(run, cap, now)
        elif _unchanged(run).update(status=Status.RUNNING, started_at=now):
            run.status, run.started_at = Status.RUNNING, now
            return True
    return False


def store_result(*, run: GenerationRun, now: datetime) -> bool:
    """Ends a claimed run. False if it was given up, retried or deleted in the meantime."""
    run.status = Status.FAILED if run.failure else Status.SUCCEEDED
    run.finished_at = now
    claimed = GenerationRun.objects.filter(
        pk=run.pk, try_number=run.try_number, status=Status.RUNNING
    )
    if claimed.update(**{field: getattr(run, field) for field in RESULT_FIELDS}):
        return True
    # An answer that comes too late is paid for all the same.
    tries = GenerationRun.objects.filter(Q(pk=run.pk) | Q(retried_as=run.pk))
    usage = {field: getattr(run, field) for field in USAGE_FIELDS}
    tries.filter(try_number=run.try_number).update(**usage)
    return False


def _start_job(run: GenerationRun, now: datetime, *, enqueue: bool = True) -> Job:
    assert run.owner_id
    return start_job(
        task=ModelRun,
        owner_id=run.owner_id,
        title="Waiting for the AI model",
        arguments={"run_id": run.pk},
        subject=run,
        enqueue=enqueue,
        now=now,
    )


def _run_of(job: Job) -> GenerationRun | None:
    return GenerationRun.objects.filter(pk=job.arguments["run_id"]).first()


def _file_copy(run: GenerationRun) -> None:
    filed = copy(run)
    filed.pk, filed.uuid, filed.retried_as_id = None, uuid4(), run.pk
    filed.save(force_insert=True)


def _give_up(run: GenerationRun, failure: Failure, now: datetime) -> None:
    with owner_lock(run):
        if _unchanged(run).update(status=Status.FAILED, failure=failure, finished_at=now):
            run.status, run.failure, run.finished_at = Status.FAILED, failure, now


def _unchanged(run: GenerationRun) -> QuerySet[GenerationRun]:
    """Its row, unless another process has moved it on since it was read."""
    return GenerationRun.objects.filter(pk=run.pk, try_number=run.try_number, status=run.status)
