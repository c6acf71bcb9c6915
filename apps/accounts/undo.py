"""Records what an SQLite transaction does to learners' rows, so that it can be undone later.

Ids only grow and there is one writer, so the rows that it adds are a range of ids in each table.
Temporary triggers hand over each older row just before it is changed or deleted.
"""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps import apps
from django.db import connection

from .erasure.rows import rows_in
from .models import Learner, UndoRecord


@dataclass
class Changes:
    added: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By table, the last id before the transaction and the last after it."""
    old_rows: list[tuple[Any, ...]] = field(default_factory=list)
    """Each is the name of its table and then its values."""

    def to_bytes(self) -> bytes:
        return pickle.dumps((self.added, self.old_rows))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Changes":
        return cls(*pickle.loads(data))


_recorded: ContextVar[Changes] = ContextVar("recorded changes")


@contextmanager
def recording() -> Iterator[Changes]:
    """Use it inside a transaction. After an error, rolling that back removes the triggers."""
    changes, before = Changes(), _last_ids()
    triggers = {
        f"keep before {action} of {table}": _trigger(action, table, last_id)
        for table, last_id in before.items()
        for action in ("UPDATE", "DELETE")
    }
    with connection.cursor() as cursor:
        # SQLite will not define a function again while any cursor is open.
        if not cursor.execute("SELECT 1 FROM pragma_function_list WHERE name = 'keep'").fetchall():
            connection.connection.create_function("keep", -1, _keep)
        for name, definition in triggers.items():
            cursor.execute(f'CREATE TEMP TRIGGER "{name}" {definition}')
        token = _recorded.set(changes)
        try:
            yield changes
        finally:
            _recorded.reset(token)
        for name in triggers:
            cursor.execute(f'DROP TRIGGER "{name}"')
    for table, last_id in _last_ids().items():
        if last_id > before.get(table, 0):
            changes.added[table] = (before.get(table, 0), last_id)


def undo(changes: Changes) -> None:
    """Whatever has been done to the same rows since must have been undone first."""
    with connection.cursor() as cursor:
        for table, ids in changes.added.items():
            cursor.execute(f'DELETE FROM "{table}" WHERE id > %s AND id <= %s', ids)
        for table, rows in groupby(reversed(changes.old_rows), itemgetter(0)):
            columns = _columns()[table]
            cursor.executemany(
                f'INSERT INTO "{table}" ({", ".join(columns)})'
                f" VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT (id) DO UPDATE"
                f" SET {', '.join(f'{column} = excluded.{column}' for column in columns[1:])}",
                [row[1:] for row in rows],
            )


def _keep(*row: Any) -> None:
    _recorded.get().old_rows.append(row)


def _trigger(action: str, table: str, last_id: int) -> str:
    values = ", ".join(f"old.{column}" for column in _columns()[table])
    return (
        f'BEFORE {action} ON main."{table}" WHEN old.id <= {last_id}'
        f" BEGIN SELECT keep('{table}', {values}); END"
    )


def _last_ids() -> dict[str, int]:
    """Of the tables that have ever had a row."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        return {table: last_id for table, last_id in cursor.fetchall() if table in _columns()}


@cache
def _columns() -> dict[str, list[str]]:
    """By table, with the id first, for every model whose rows belong to a learner."""
    return {
        model._meta.db_table: [f'"{each.column}"' for each in model._meta.concrete_fields]
        for model in apps.get_models(include_auto_created=True)
        if model not in (Learner, UndoRecord) and rows_in(model, 0)
    }
