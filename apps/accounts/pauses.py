"""Long work lets other writers in between its transactions.

SQLite keeps no queue, so one transaction straight after another would shut them out.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

TURN_SECONDS = 0.4
# A writer that waits for SQLite looks again ten times a second.
PAUSE_SECONDS = 0.11
MAX_PAUSES_IN_A_ROW = 5
REST_PER_SECOND_OF_WORK = 19


class _Turn(threading.local):
    """A thread's run of transactions, whichever pieces of work they belong to."""

    started = last_wrote = -inf


_turn = _Turn()


@contextmanager
def paced() -> Iterator[None]:
    """Goes round a transaction. What the thread did since its last may have been pause enough."""
    if connection.in_atomic_block:
        yield
        return
    _start_turn_after_a_rest()
    _pause_if_overdue()
    try:
        yield
    finally:
        _turn.last_wrote = time.monotonic()


def with_pauses(parts: Iterable[T]) -> Iterator[T]:
    """For work that takes a transaction a part. It pauses now and then to let others write."""
    if connection.in_atomic_block:
        yield from parts
        return
    _start_turn_after_a_rest()
    try:
        for part in parts:
            _pause_if_overdue()
            yield part
    finally:
        _turn.last_wrote = time.monotonic()


def with_rests(parts: Iterable[T], *, longest: float = inf) -> Iterator[T]:
    """For upkeep that nobody waits for. It leaves nearly all of the processor to those who do."""
    began = time.thread_time()
    for part in parts:
        yield part
        if not connection.in_atomic_block:
            time.sleep(min((time.thread_time() - began) * REST_PER_SECOND_OF_WORK, longest))
        began = time.thread_time()


def is_turn_over() -> bool:
    return time.monotonic() - _turn.started > TURN_SECONDS


def _start_turn_after_a_rest() -> None:
    if time.monotonic() - _turn.last_wrote >= PAUSE_SECONDS:
        _turn.started = time.monotonic()


def _pause_if_overdue() -> None:
    if is_turn_over() and connection.vendor == "sqlite":
        _let_others_write()
        _turn.started = time.monotonic()
    _turn.last_wrote = time.monotonic()


def _let_others_write() -> None:
    """A writer may have looked while another was at work, so a pause that was used is repeated."""
    for _ in range(MAX_PAUSES_IN_A_ROW):
        before = _others_commits()
        time.sleep(PAUSE_SECONDS)
        if _others_commits() == before:
            return


def _others_commits() -> int:
    """A number that changes when another connection commits."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])
