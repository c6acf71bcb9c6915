"""What a server's error means, and whether to call again. For the worker and commands only."""

import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from django.utils import timezone

from .failures import Failure, RunFailed
from .replies import ErrorReply

# As OpenAI, vLLM, llama.cpp and LM Studio word it.
OVERFLOW = re.compile(r"context[ _](length|size|window)|prompt is too long", re.IGNORECASE)
# For an error that comes with status 200 and no status of its own.
STATUS_BY_WORDING = {
    r"api[ _]key|authenticat|unauthori[sz]ed": HTTPStatus.UNAUTHORIZED,
    r"rate[ _]limit|quota": HTTPStatus.TOO_MANY_REQUESTS,
    r"invalid_request|not[ _]found|unexpected endpoint": HTTPStatus.BAD_REQUEST,
}
PASSING = {408: Failure.TIMEOUT, 429: Failure.RATE_LIMIT}


class ServerBusy(RunFailed):
    """A failure that may pass. `retry_after` is in seconds, if the server named a wait."""

    def __init__(self, failure: Failure, detail: str, retry_after: float | None) -> None:
        super().__init__(failure, detail)
        self.retry_after = retry_after


def failure_for(status: int, body: str, headers: Mapping[str, str]) -> RunFailed:
    if status in (401, 403):
        # These quote part of the key, which no search for the whole of it would find.
        return RunFailed(Failure.BAD_KEY, f"HTTP {status}")
    detail = f"HTTP {status}: {body}"
    if status == 413 or (status != 429 and OVERFLOW.search(body)):
        return RunFailed(Failure.TOO_LARGE, detail)
    if status == 429 and "insufficient_quota" in body:  # No wait brings credit.
        return RunFailed(Failure.RATE_LIMIT, detail)
    if status in PASSING or status >= 500:
        failure = PASSING.get(status, Failure.PROVIDER_ERROR)
        return ServerBusy(failure, detail, _seconds(headers.get("retry-after", "")))
    return RunFailed(Failure.REJECTED, detail)


def status_inside(body: str) -> int | None:
    """Some servers send status 200 before they know, and then an error. This is its status."""
    error = ErrorReply.error_in(body)
    if error is None:
        return None
    if isinstance(error, dict) and re.fullmatch(r"[45]\d\d", str(error.get("code"))):
        return int(error["code"])
    for wording, status in STATUS_BY_WORDING.items():
        if re.search(wording, str(error), re.IGNORECASE):
            return status.value
    return HTTPStatus.INTERNAL_SERVER_ERROR.value


def _seconds(retry_after: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    with suppress(TypeError, ValueError, OverflowError):
        return max(0, (parsedate_to_datetime(retry_after) - timezone.now()).total_seconds())
    return None
