"""Has PostgreSQL keep its plans for statements that are run again and again.

Django's own option for this holds for every query, and some cannot take it: a statement that is
sent apart from its values may have at most 65,535 of them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from django.db import connection

if TYPE_CHECKING:
    from psycopg import Connection

RUNS_BEFORE_PREPARING = 5

_direct: WeakKeyDictionary["Connection[Any]", bool] = WeakKeyDictionary()


@contextmanager
def prepared_statements() -> Iterator[None]:
    """For a few simple statements, whose plans do not depend on their values."""
    opened = connection.connection
    if connection.vendor != "postgresql" or opened is None or not _is_direct(opened):
        yield
        return
    from psycopg import Cursor  # noqa: PLC0415 - An instance on SQLite is spared its memory.

    usual = opened.cursor_factory, opened.prepare_threshold
    opened.cursor_factory, opened.prepare_threshold = Cursor, RUNS_BEFORE_PREPARING
    try:
        yield
    finally:
        opened.cursor_factory, opened.prepare_threshold = usual


def _is_direct(opened: "Connection[Any]") -> bool:
    """A pooler may give each transaction another server process, and so names none of them."""
    if opened not in _direct:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            _direct[opened] = (
                opened is connection.connection and cursor.fetchone()[0] == opened.info.backend_pid
            )
    return _direct[opened]
