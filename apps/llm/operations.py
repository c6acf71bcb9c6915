"""A run's life: queued, claimed once, ended once, and perhaps queued again."""

from contextlib import AbstractContextManager
from copy import copy
from datetime import datetime, timedelta
from hashlib import sha256
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django_q.tasks import async_task

from apps.accounts.days import day_start
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from .endpoint import model_is_configured, run_time_limit
from .failures import Failure
from .jobs import Input, Output, PromptJob, TranscriptionJob
from .models import GenerationRun

Status = GenerationRun.Status

RESULT_FIELDS = [
    "prompt_version",
    "provider",
    "model",
    "input_hash",
    "output",
    "requests",
    "responses",
    "input_tokens",
    "output_tokens",
    "cost",
    "status",
    "failure",
    "detail",
    "finished_at",
]


def start_run(
    *,
    job: PromptJob[Input, Output],
    data: Input,
    owner: Learner | None,
    now: datetime,
    enqueue: bool = True,
) -> GenerationRun:
    """Call it in the transaction that links your row to the run, so the worker finds both.

    A terminal command passes `enqueue=False`, commits, and calls `tasks.perform_run` itself.
    """
    document = data.model_dump_json()
    run = GenerationRun.objects.create(
        owner=owner,
        kind=job.kind,
        prompt_version=job.version,
        input=document,
        input_hash=sha256(document.encode()).hexdigest(),
        queued_at=now,
    )
    if enqueue:
        _enqueue(run)
    return run


def start_transcription(
    *, job: TranscriptionJob, owner: Learner | None, now: datetime, enqueue: bool = True
) -> GenerationRun:
    run = GenerationRun.objects.create(owner=owner, kind=job.kind, queued_at=now)
    if enqueue:
        _enqueue(run)
    return run


def owner_lock(run: GenerationRun) -> AbstractContextManager[None]:
    """A run that a command started has no learner, and a transaction does for it."""
    return learner_lock(run.owner_id) if run.owner_id else transaction.atomic()


def retry_run(*, run: GenerationRun, now: datetime) -> None:
    """Queues a failed run again under the same id. A second click finds nothing to do."""
    retriable = GenerationRun.objects.filter(pk=run.pk, status=Status.FAILED, retried_as=None)
    with owner_lock(run):
        if failed := retriable.first():
            _queue_again(failed, now)
            run.refresh_from_db()


def _queue_again(failed: GenerationRun, now: datetime) -> None:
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
    _enqueue(failed)


# Durable, because a caller's open transaction would stay open while the model thinks.
@transaction.atomic(durable=True)
def claim_run(*, run: GenerationRun, now: datetime) -> bool:
    """True for exactly one of the workers that were handed a queued run, if it may start."""
    if run.status != Status.QUEUED:
        return False
    with owner_lock(run):
        if not model_is_configured():
            _give_up(run, Failure.NOT_CONFIGURED, now)
        elif run.owner and _has_reached_daily_cap(run.owner, now):
            _give_up(run, Failure.DAILY_CAP, now)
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
    return bool(claimed.update(**{field: getattr(run, field) for field in RESULT_FIELDS}))


def end_if_abandoned(*, run: GenerationRun, now: datetime) -> None:
    """Fails a run whose worker was killed or never came. One in a moving queue keeps its place."""
    long_ago = now - run_time_limit()
    if not run.pending or (run.started_at or run.queued_at) >= long_ago:
        return
    if run.status == Status.RUNNING:
        _give_up(run, Failure.INTERRUPTED, now)
    elif not GenerationRun.objects.filter(started_at__gte=long_ago, restored=False).exists():
        _give_up(run, Failure.NO_WORKER, now)


def _enqueue(run: GenerationRun) -> None:
    # Named by its path, so that the web process never imports the client.
    async_task("apps.llm.tasks.perform_run", run.pk, timeout=int(run_time_limit().total_seconds()))


def _file_copy(run: GenerationRun) -> None:
    filed = copy(run)
    filed.pk, filed.uuid, filed.retried_as_id = None, uuid4(), run.pk
    filed.save(force_insert=True)


def _has_reached_daily_cap(owner: Learner, now: datetime) -> bool:
    today = day_start(owner.study_date(now), owner.zone)
    runs = owner.runs.filter(started_at__range=(today, now + timedelta(days=1)), restored=False)
    return runs.count() >= settings.MODEL_DAILY_CAP


def _give_up(run: GenerationRun, failure: Failure, now: datetime) -> None:
    with owner_lock(run):
        if _unchanged(run).update(status=Status.FAILED, failure=failure, finished_at=now):
            run.status, run.failure, run.finished_at = Status.FAILED, failure, now


def _unchanged(run: GenerationRun) -> QuerySet[GenerationRun]:
    """Its row, unless another process has moved it on since it was read."""
    return GenerationRun.objects.filter(pk=run.pk, try_number=run.try_number, status=run.status)
