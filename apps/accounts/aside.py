"""Writing what others must see at once, from inside a transaction that is far from its end."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial

from django.db import connections


@contextmanager
def second_connection() -> Iterator[Callable[..., None]]:
    """Gives a way to call a function on it. A learner's lock that the caller holds covers it."""
    with ThreadPoolExecutor(1) as thread:  # Django gives each thread a connection.
        try:
            yield lambda *call: thread.submit(partial(copy_context().run, *call)).result()
        finally:
            thread.submit(connections.close_all)
