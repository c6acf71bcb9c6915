"""Letting the holder of a token in."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest

from apps.accounts.locking import wait_for_hold
from apps.accounts.middleware import HOLD_WAIT_SECONDS
from apps.accounts.storage.faults import note_storage_fault
from apps.accounts.throttling import Rate
from apps.accounts.turns import writers_turn

from .errors import ApiError
from .limits import REQUESTS_PER_MINUTE
from .models import Token
from .tokens.operations import note_use

REQUESTS = Rate("API requests", REQUESTS_PER_MINUTE, timedelta(minutes=1))


def bearer_secret(request: HttpRequest) -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def admit(token: Token, now: datetime) -> None:
    """Counts the request, and refuses it if there were too many or an import holds the learner."""
    learner = token.owner
    with _unless_disk_is_full(), writers_turn():
        if not REQUESTS.allows(learner.pk, now):
            raise too_many(REQUESTS, "requests a minute")
        note_use(token=token, now=now)
    if learner.held_at:
        if not wait_for_hold(learner.pk, seconds=HOLD_WAIT_SECONDS):
            message = "An import is being saved to this account. Try again in a moment."
            raise ApiError(HTTPStatus.SERVICE_UNAVAILABLE, message, headers={"Retry-After": "2"})
        learner.refresh_from_db()


def check_may_write(token: Token) -> None:
    if token.read_only:
        raise ApiError(HTTPStatus.FORBIDDEN, "This token is read-only.")


def too_many(rate: Rate, unit: str) -> ApiError:
    message = f"You can send {rate.limit:,} {unit}. Try again later."
    headers = {"Retry-After": str(int(rate.period.total_seconds()))}
    return ApiError(HTTPStatus.TOO_MANY_REQUESTS, message, headers=headers)


@contextmanager
def _unless_disk_is_full() -> Iterator[None]:
    """A program can then still read, as a browser can."""
    try:
        yield
    except DatabaseError as error:
        if not note_storage_fault(error):
            raise
