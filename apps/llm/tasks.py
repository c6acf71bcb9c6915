"""Performs runs. For the worker and terminal commands only: it imports the client."""

from contextlib import suppress
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django_q.exceptions import TimeoutException

from apps.accounts.models import Learner

from . import client
from .endpoint import provider_name
from .failures import Failure, InvalidReply, RunFailed
from .jobs import (
    MAX_AUDIO_BYTES,
    Input,
    Job,
    Output,
    PromptJob,
    Transcript,
    TranscriptionJob,
    find_job,
)
from .models import GenerationRun
from .operations import claim_run, end_if_abandoned, owner_lock, start_run, store_result

MAX_INPUT_LENGTH = 200_000
REPAIR = "That reply cannot be used. {problem}\nSend the corrected JSON object and nothing else."


def perform_run(run_id: int) -> None:
    """Safe to repeat: only the delivery that claims the run calls the model."""
    run = GenerationRun.objects.filter(pk=run_id).first()
    if run is None:
        return
    if claim_run(run=run, now=timezone.now()):
        _perform(run, deliver=True)
    else:
        end_if_abandoned(run=run, now=timezone.now())


def ask(*, job: PromptJob[Input, Output], data: Input, owner: Learner | None = None) -> Output:
    """Runs a job here and now, and returns its output in place of calling `on_success`."""
    run = start_run(job=job, data=data, owner=owner, now=timezone.now(), enqueue=False)
    if claim_run(run=run, now=timezone.now()):
        _perform(run, deliver=False)
    if run.failed:
        raise RunFailed(Failure(run.failure), run.detail)
    return job.output_of(run)


def _perform(run: GenerationRun, *, deliver: bool) -> None:
    try:
        job = find_job(run.kind)
        output = _generate(job, run)
        run.output = output.model_dump_json()
        _reconnect_if_dropped()
        with suppress(Learner.DoesNotExist), owner_lock(run):  # They may have been erased.
            if store_result(run=run, now=timezone.now()) and deliver and job.on_success:
                job.on_success(run, output)
    except RunFailed as error:
        _fail(run, error.failure, error.detail)
    except TimeoutException:
        _fail(run, Failure.TIMEOUT)
        raise
    except (KeyboardInterrupt, SystemExit):
        _fail(run, Failure.INTERRUPTED)
        raise
    except Exception as error:
        _fail(run, Failure.INTERNAL, type(error).__name__)
        raise


def _fail(run: GenerationRun, failure: Failure, detail: str = "") -> None:
    run.output, run.failure, run.detail = "", failure, detail
    _reconnect_if_dropped()
    with suppress(Learner.DoesNotExist), owner_lock(run):
        store_result(run=run, now=timezone.now())


def _reconnect_if_dropped() -> None:
    """The database may have restarted while the model was thinking."""
    if not connection.is_usable():
        connection.close()


def _generate(job: Job, run: GenerationRun) -> Any:
    """The output, of whichever type this job's `on_success` takes."""
    run.provider = provider_name()
    if isinstance(job, TranscriptionJob):
        return _transcribe(job, run)
    return _answer_prompt(job, run)


def _answer_prompt(job: PromptJob[Input, Output], run: GenerationRun) -> Output:
    run.model, run.prompt_version = settings.CHAT_MODEL, job.version
    if len(run.input) > MAX_INPUT_LENGTH:
        raise RunFailed(Failure.TOO_LARGE)
    data = job.input_of(run)
    messages = [
        {"role": "system", "content": job.instructions},
        {"role": "user", "content": run.input},
    ]
    for _ in ("first try", "repair"):
        reply = client.chat(run, messages, schema=job.output_type, max_tokens=job.max_tokens)
        try:
            return job.read_reply(data, reply)
        except InvalidReply as error:
            problem = str(error)
        messages = [
            *messages,
            {"role": "assistant", "content": reply},
            {"role": "user", "content": REPAIR.format(problem=problem)},
        ]
    raise RunFailed(Failure.INVALID, problem)


def _transcribe(job: TranscriptionJob, run: GenerationRun) -> Transcript:
    audio = job.load_audio(run)
    run.model, run.input_hash = settings.TRANSCRIBE_MODEL, sha256(audio.content).hexdigest()
    if len(audio.content) > MAX_AUDIO_BYTES:
        raise RunFailed(Failure.TOO_LARGE)
    text = client.transcribe(run, audio)
    if not text:
        raise RunFailed(Failure.NO_SPEECH)
    return Transcript(text=text)
