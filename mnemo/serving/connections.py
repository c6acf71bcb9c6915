"""Closes a web thread's database connection when the thread ends.

Granian ends a thread that has been idle for 30 seconds. Django's connection is part of a cycle of
references, and would stay open until a full garbage collection, which a quiet server never runs.
"""

import threading
import weakref

from django.db import DEFAULT_DB_ALIAS, connections

_thread = threading.local()


class _Lifetime:
    """Only its thread refers to it."""


def close_with_thread(**_: object) -> None:
    if not hasattr(_thread, "lifetime"):
        _thread.lifetime = _Lifetime()
        closing = weakref.finalize(_thread.lifetime, connections[DEFAULT_DB_ALIAS].close)
        closing.atexit = False  # Only its own thread may close a connection.
