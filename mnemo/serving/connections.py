"""Closes the database connections of web threads that have ended, before another is opened.

Granian ends a thread that has been idle for 30 seconds. Django's connection is part of a cycle of
references, and would stay open until a full garbage collection, which a quiet server never runs.
The ending thread must not close its own: on SQLite, that crashes Python before 3.12.4.
"""

import threading
import weakref
from collections import deque
from contextlib import suppress

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_thread = threading.local()
_left_open: deque[BaseDatabaseWrapper] = deque()


class _Lifetime:
    """Only its thread refers to it."""


def close_ended_threads_connections(**_: object) -> None:
    if not hasattr(_thread, "lifetime"):
        _thread.lifetime = _Lifetime()
        weakref.finalize(_thread.lifetime, _left_open.append, connections[DEFAULT_DB_ALIAS])
    with suppress(IndexError):
        while connection := _left_open.pop():
            connection.inc_thread_sharing()
            connection.close()
