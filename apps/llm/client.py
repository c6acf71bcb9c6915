"""The only module that imports `openai`, which costs a second and 40 MB: keep it off the web.

Each call adds its request, response, tokens and cost to the run in memory. The task saves them.
"""

import logging
import re
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai
from django.conf import settings
from pydantic import BaseModel, ValidationError

from .endpoint import SHORTEST_REAL_KEY, hide_keys, is_openai
from .errors import ServerBusy, failure_for, status_inside
from .failures import Failure, RunFailed
from .jobs import Audio
from .models import GenerationRun
from .queueing import seconds_allowed
from .replies import ChatReply, TranscriptionReply, Usage
from .schemas import ReplySchema

Reply = TypeVar("Reply", bound=BaseModel)
Send = Callable[[openai.OpenAI], AbstractContextManager[openai.APIResponse[Any]]]
Report = Callable[[str], None]
"""Told why the run is waiting, or "" before a call. It raises if the run has been cancelled."""

MAX_REPLY_BYTES = 2_000_000
MAX_ERROR_LENGTH = 2000
# Seconds before each further try, unless the server names its own wait.
RETRY_WAITS = (1.0, 4.0)
MAX_SECONDS_WAITED = 60
BUSY = "The AI model is busy, so Mnemo will try again shortly"
# Matches an escaped backslash first, so that the text after one is not taken for an escape.
NUL = re.compile(r"(\\\\)|\\u0000|\x00")

# At INFO it logs every request's whole URL, with any key in it.
logging.getLogger("httpx2").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Completion:
    text: str
    is_cut_off: bool = False


def while_doing(step: str, report: Report) -> Report:
    """Names the step whenever the client has nothing of its own to say."""
    return lambda waiting: report(waiting or step)


def chat(
    run: GenerationRun,
    messages: list[dict[str, str]],
    *,
    schema: ReplySchema,
    max_tokens: int,
    temperature: float | None,
    report: Report,
) -> Completion:
    request: dict[str, Any] = {"model": run.model, "messages": messages}
    if is_openai():  # Its models refuse `max_tokens`; most other servers read nothing else.
        request |= {"max_completion_tokens": max_tokens, "store": False}
    else:
        request["max_tokens"] = max_tokens
    if temperature is not None:
        request["temperature"] = temperature
    request["response_format"] = {
        "type": "json_schema",
        "json_schema": {"name": "reply", "strict": True, "schema": schema.document},
    }
    while True:
        try:
            return _complete(run, request, report)
        except RunFailed as error:
            if (plainer := _without_what_was_rejected(request, error)) is None:
                raise
            request = plainer


def transcribe(run: GenerationRun, audio: Audio, *, report: Report) -> str:
    reply = _call(
        run,
        {"model": run.model, "file": audio.filename, "bytes": len(audio.content)},
        TranscriptionReply,
        lambda client: client.audio.transcriptions.with_streaming_response.create(
            model=run.model, file=(audio.filename, audio.content)
        ),
        report,
    )
    if reply.usage:
        _charge(run, reply.usage, reply.usage.audio_cost())
    return reply.text.strip()


def _without_what_was_rejected(request: dict[str, Any], error: RunFailed) -> dict[str, Any] | None:
    """Which options a model takes can only be learnt by sending them."""
    if error.failure != Failure.REJECTED:
        return None
    plainer = dict(request)
    if "max_tokens" in request and "max_completion_tokens" in error.detail:
        plainer["max_completion_tokens"] = plainer.pop("max_tokens")
    for option in ("temperature", "store", "response_format"):
        if re.search(rf"\b{option}\b", error.detail):
            plainer.pop(option, None)
    return None if plainer == request else plainer


def _complete(run: GenerationRun, request: dict[str, Any], report: Report) -> Completion:
    reply = _call(
        run,
        request,
        ChatReply,
        lambda client: client.chat.completions.with_streaming_response.create(**request),
        report,
    )
    if reply.usage:
        _charge(run, reply.usage, reply.usage.chat_cost())
    choice = reply.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise RunFailed(Failure.REFUSAL, choice.message.refusal or "")
    return Completion(_without_nul(choice.message.content or ""), choice.finish_reason == "length")


def _call(
    run: GenerationRun, logged: dict[str, Any], reply_type: type[Reply], send: Send, report: Report
) -> Reply:
    """The library's own retries would also repeat a call that timed out, and cannot be stopped."""
    waits, waited = list(RETRY_WAITS), 0.0
    while True:
        report("")
        run.requests.append(logged)
        try:
            return _call_once(run, reply_type, send)
        except ServerBusy as busy:
            if not waits:
                raise
            usual = waits.pop(0)
            wait = usual if busy.retry_after is None else busy.retry_after
            waited += wait
            if waited > MAX_SECONDS_WAITED:
                raise
        until = time.monotonic() + wait
        while (left := until - time.monotonic()) > 0:
            report(BUSY)
            time.sleep(min(left, 1))


def _call_once(run: GenerationRun, reply_type: type[Reply], send: Send) -> Reply:
    try:
        body = _fetch(send, seconds_allowed(run))
    except RunFailed as failed:
        run.responses.append(failed.detail or failed.failure.value)
        raise
    # Local servers take a placeholder such as "x" for a key, and a good reply may contain that.
    shown = hide_keys(body, shortest=SHORTEST_REAL_KEY)
    try:
        reply = reply_type.model_validate_json(shown)
    except ValidationError:
        run.responses.append(hide_keys(body)[:MAX_ERROR_LENGTH])
        raise RunFailed(Failure.NOT_A_MODEL) from None
    run.responses.append(shown)
    return reply


def _fetch(send: Send, seconds: float) -> str:
    """The client's time-out is per read, so a server that trickles needs a deadline too."""
    deadline = time.monotonic() + seconds
    content = bytearray()
    try:
        with _connect(seconds) as client, send(client) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if time.monotonic() > deadline:
                    raise RunFailed(Failure.TIMEOUT)
                if len(content) > MAX_REPLY_BYTES:
                    raise RunFailed(
                        Failure.INVALID, f"The reply was over {MAX_REPLY_BYTES:,} bytes."
                    )
    except RunFailed:
        raise
    except Exception as error:
        # Any error may quote a key, even one about a malformed header, so none travels further.
        raise _failure_for(error) from None
    body = _without_nul(content.decode(errors="replace"))
    if status := status_inside(body):
        raise _server_error(status, body, response.headers)
    return body


def _connect(seconds: float) -> openai.OpenAI:
    url = urlsplit(settings.MODEL_API_URL)
    return openai.OpenAI(
        base_url=url._replace(query="").geturl(),
        default_query=dict(parse_qsl(url.query)),
        api_key=settings.MODEL_API_KEY or "unused",
        timeout=seconds,
        max_retries=0,
    )


def _failure_for(error: Exception) -> RunFailed:
    if isinstance(error, openai.APITimeoutError | httpx2.TimeoutException):
        return RunFailed(Failure.TIMEOUT)
    if isinstance(error, openai.APIStatusError):
        return _server_error(error.status_code, error.response.text, error.response.headers)
    return RunFailed(Failure.UNREACHABLE, type(error.__cause__ or error).__name__)


def _server_error(status: int, body: str, headers: Mapping[str, str]) -> RunFailed:
    failed = failure_for(status, body, headers)
    failed.detail = _without_nul(hide_keys(failed.detail))[:MAX_ERROR_LENGTH]
    return failed


def _without_nul(text: str) -> str:
    """PostgreSQL cannot store NUL, which may come bare or as a JSON escape."""
    return NUL.sub(r"\1", text)


def _charge(run: GenerationRun, usage: Usage, cost: Decimal | None) -> None:
    run.input_tokens += usage.input_tokens or 0
    run.output_tokens += usage.output_tokens or 0
    if cost is not None:
        run.cost = (run.cost or 0) + cost
