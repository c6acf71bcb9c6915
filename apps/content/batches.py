"""Doing long work a part at a time."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

BATCH_SIZE = 2000
TURN_SECONDS = 0.5
# A writer that waits for SQLite looks again ten times a second.
PAUSE_SECONDS = 0.11


def batches(values: Iterable[T], size: int = BATCH_SIZE) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch


def with_pauses(parts: Iterable[T]) -> Iterator[T]:
    """For work that takes a transaction a part. It pauses now and then to let others write.

    SQLite keeps no queue, so one transaction straight after another would shut them out.
    """
    started = time.monotonic()
    for part in parts:
        is_overdue = time.monotonic() - started > TURN_SECONDS
        if is_overdue and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
            started = time.monotonic()
        yield part
