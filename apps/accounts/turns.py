"""A queue for SQLite's one writer.

SQLite keeps none: a writer that finds it busy sleeps for up to a tenth of a second and looks
again. In a class the database then stands idle while every answer sleeps.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from django.db import OperationalError, connection

_threads = threading.Lock()


@contextmanager
def writers_turn() -> Iterator[None]:
    """Goes round a transaction. One thread of each process waits for the file, with no limit."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    database = connection.settings_dict
    if not _threads.acquire(timeout=database["OPTIONS"]["timeout"]):
        raise OperationalError("database is locked")
    try:
        with Path(f"{database['NAME']}-turn").open("ab") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
    finally:
        _threads.release()
