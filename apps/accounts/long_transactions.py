"""Writing a great deal for one learner, all or nothing, without keeping other learners waiting.

On PostgreSQL that is an ordinary transaction. SQLite has one writer, so there the work commits a
turn at a time, and each turn records how to undo it. From the first commit to the last the learner
is held (`locking.py`): nobody sees or changes their data, and work that fails is undone first.
"""

import time
from collections.abc import Callable, Generator
from contextlib import suppress
from math import inf
from typing import Generic, TypeVar

from django.db import DatabaseError, OperationalError, connection, transaction

from .aside import second_connection
from .locking import Hold, HoldLost, learner_lock
from .models import Learner, UndoRecord
from .pauses import is_turn_over, paced, with_pauses
from .undo import recording

Result = TypeVar("Result")

SECONDS_BETWEEN_REPORTS = 0.5

Steps = Generator[float, None, Result]
"""Work that yields, about ten times a second, how much of it is done. A commit may come at any
yield, so no transaction or cursor may be open there. What it does to the learner's own row or to
the queue cannot be undone, and belongs after the last yield."""


def run_long_transaction(
    *,
    learner_id: int,
    steps: Steps[Result],
    progress: Callable[[float], object] = lambda done: None,
    finish: Callable[[Result], object] = lambda result: None,
) -> Result:
    """`progress` is called between steps and `finish` before the last commit. Either may raise."""
    work = _Work(steps)
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        is_nested = connection.in_atomic_block  # Then a second connection may not see its rows.
        with learner_lock(learner_id), transaction.atomic(), second_connection() as aside:
            while not work.advance(until=_after(inf if is_nested else SECONDS_BETWEEN_REPORTS)):
                aside(_report_if_free, progress, work.done)
            finish(work.result)
        return work.result

    hold = Hold(learner_id)
    try:
        while not _take_turn(work, hold, progress, finish):
            pass
    except BaseException:
        # If this fails too, the hold goes silent, and whoever next needs the learner does it.
        with suppress(DatabaseError, HoldLost, Learner.DoesNotExist):
            hold.roll_back()
        raise
    with suppress(DatabaseError):
        delete_spent_records(learner_id)
    return work.result


def delete_spent_records(learner_id: int) -> None:
    """Records mean nothing once their hold has ended."""
    spent = UndoRecord.objects.filter(owner=learner_id, owner__held_at=None)
    for record_id in with_pauses(list(spent.values_list("id", flat=True))):
        UndoRecord.objects.filter(pk=record_id).delete()


class _Work(Generic[Result]):
    result: Result

    def __init__(self, steps: Steps[Result]) -> None:
        self._steps = steps
        self.done = 0.0

    def advance(self, *, until: Callable[[], bool]) -> bool:
        """Takes at least one step. Returns whether the work is over."""
        try:
            self.done = next(self._steps)
            while not until():
                self.done = next(self._steps)
        except StopIteration as end:
            self.result = end.value
            return True
        return False


def _after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def _report_if_free(progress: Callable[[float], object], done: float) -> None:
    """There may be no connection to spare, and a row that the work has written stays locked."""
    with suppress(OperationalError):
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '100ms'")
        progress(done)


def _take_turn(
    work: _Work[Result],
    hold: Hold,
    progress: Callable[[float], object],
    finish: Callable[[Result], object],
) -> bool:
    """Progress is part of the turn, so that writing it takes nothing from the pause."""
    with paced():
        with hold.lock():
            with recording() as changes:
                is_over = work.advance(until=is_turn_over)
            if is_over:
                finish(work.result)
                hold.release()
                return True
            hold.keep(changes)
        with hold.as_holder():
            progress(work.done)
    return False
