"""Performs runs. For the worker and terminal commands only: it imports the client."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Learner
from apps.jobs.failures import JobError
from apps.jobs.work import Work, reconnect_if_dropped

from .endpoint import provider_name
from .failures import Failure, RunFailed
from .jobs import Input, Job, Output, PromptJob, TranscriptionJob, find_job
from .models import GenerationRun
from .operations import claim_run, create_run, owner_lock, store_result
from .prompting import answer_prompt
from .transcribing import transcribe


def perform_run(work: Work, run_id: int) -> None:
    with work.lock():
        run = GenerationRun.objects.filter(pk=run_id).first()
        if run is None:
            return
        is_claimed = claim_run(run=run, now=timezone.now())
    try:
        if is_claimed:
            _perform(run, work)
    except RunFailed as error:
        raise JobError(str(error), can_retry=True) from None
    if run.failed:
        raise JobError(run.message, can_retry=True)


def ask(*, job: PromptJob[Input, Output], data: Input, owner: Learner | None = None) -> Output:
    """Runs a job here and now, and returns its output in place of calling `on_success`."""
    # Durable, because a caller's open transaction would stay open while the model thinks.
    with transaction.atomic(durable=True):
        run = create_run(job=job, data=data, owner=owner, now=timezone.now())
        is_claimed = claim_run(run=run, now=timezone.now())
    if is_claimed:
        _perform(run, None)
    if run.failed:
        raise RunFailed(Failure(run.failure), run.detail)
    return job.output_of(run)


def _perform(run: GenerationRun, work: Work | None) -> None:
    try:
        job = find_job(run.kind)
        output = _generate(job, run, work)
        run.output = output.model_dump_json()
        reconnect_if_dropped()
        with suppress(Learner.DoesNotExist), owner_lock(run):  # They may have been erased.
            if store_result(run=run, now=timezone.now()) and work:
                work.finish()
                if job.on_success:
                    job.on_success(run, output)
    except RunFailed as error:
        _fail(run, error.failure, error.detail)
        raise
    except (KeyboardInterrupt, SystemExit):
        _fail(run, Failure.INTERRUPTED)
        raise
    except Exception as error:
        _fail(run, Failure.INTERNAL, type(error).__name__)
        raise


def _fail(run: GenerationRun, failure: Failure, detail: str = "") -> None:
    run.output, run.failure, run.detail = "", failure, detail
    reconnect_if_dropped()
    with suppress(Learner.DoesNotExist), owner_lock(run):
        store_result(run=run, now=timezone.now())


def _generate(job: Job, run: GenerationRun, work: Work | None) -> Any:
    """The output, of whichever type this job's `on_success` takes."""

    def report(step: str) -> None:
        reconnect_if_dropped()
        if work:
            work.progress(step)

    run.provider = provider_name()
    if isinstance(job, TranscriptionJob):
        return transcribe(job, run, report)
    return answer_prompt(job, run, report)
