"""The one lock. Whatever writes a learner's data takes their row first, and then reads.

With a single lock there is no order of locks to keep, and so no deadlock.

On SQLite a long transaction keeps the lock across its commits, by marking the row as held.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from math import inf
from typing import Any, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from .models import Learner, UndoRecord
from .pauses import paced
from .turns import writers_turn
from .undo import Changes, undo

View = TypeVar("View", bound=Callable[..., Any])

# A hold is renewed about twice a second. One that is silent this long has lost its process.
MAX_HOLD_SILENCE = timedelta(seconds=15)
SECONDS_BETWEEN_LOOKS = 0.05

# With `no_key`, rows of other learners that refer to this one need not wait.
_LOCKING = Learner.objects.select_for_update(no_key=True).values_list("held_at", flat=True)

_holder: ContextVar[int | None] = ContextVar("locked learner", default=None)
_held_here: ContextVar[int | None] = ContextVar("held learner", default=None)


@contextmanager
def learner_lock(learner_id: int, *, despite_hold: bool = False) -> Iterator[None]:
    """A transaction in which nobody else writes this learner's data. Nested, it does nothing.

    `despite_hold` is for writing rows that no long transaction touches, such as a job's.
    """
    locked = _holder.get()
    if locked == learner_id:
        yield
        return
    if locked is not None:
        raise RuntimeError("Writing to two learners takes two transactions.")
    while True:
        with writers_turn(), transaction.atomic():
            held_at = _LOCKING.get(pk=learner_id)
            if held_at is None or despite_hold or _held_here.get() == learner_id:
                token = _holder.set(learner_id)
                try:
                    yield
                finally:
                    _holder.reset(token)
                return
        wait_for_hold(learner_id)


def wait_for_hold(learner_id: int, *, seconds: float = inf) -> bool:
    """Returns whether the learner is free. It undoes the work of a hold that has gone silent."""
    give_up_at = time.monotonic() + seconds
    row = Learner.objects.filter(pk=learner_id).values_list("held_at", flat=True)
    while held_at := row.first():
        if connection.in_atomic_block:
            raise OperationalError("The learner is held by work that waits for this transaction.")
        if abs(timezone.now() - held_at) > MAX_HOLD_SILENCE:
            with suppress(HoldLost):
                Hold(learner_id, held_at).roll_back()
        elif time.monotonic() < give_up_at:
            time.sleep(SECONDS_BETWEEN_LOOKS)
        else:
            return False
    return True


def wait_for_holds(*, seconds: float = inf) -> None:
    for learner_id in list(Learner.objects.exclude(held_at=None).values_list("pk", flat=True)):
        wait_for_hold(learner_id, seconds=seconds)


class HoldLost(Exception):
    """The hold was silent for so long that another process has undone its work."""


class Hold:
    """A process's claim on a learner. It is theirs while the row has the time that they wrote."""

    def __init__(self, learner_id: int, held_at: datetime | None = None) -> None:
        self._learner_id, self._held_at = learner_id, held_at
        self._records = UndoRecord.objects.filter(owner=learner_id)

    @property
    def _row(self) -> QuerySet[Learner]:
        return Learner.objects.filter(pk=self._learner_id, held_at=self._held_at)

    @contextmanager
    def lock(self) -> Iterator[None]:
        with learner_lock(self._learner_id, despite_hold=self._held_at is not None):
            if not self._row.exists():
                raise HoldLost
            yield

    @contextmanager
    def as_holder(self) -> Iterator[None]:
        """Code that takes the lock in here does not wait for this hold."""
        token = _held_here.set(self._learner_id)
        try:
            yield
        finally:
            _held_here.reset(token)

    def keep(self, changes: Changes) -> None:
        """Holds the learner beyond this transaction, which made those changes."""
        if self._held_at is None:
            self._records.delete()  # An earlier hold was killed just after it had finished.
        UndoRecord.objects.create(owner_id=self._learner_id, data=changes.to_bytes())
        self._mark(timezone.now())

    def release(self) -> None:
        self._mark(None)

    def roll_back(self) -> None:
        """Undoes a part at a time, the last first. Another process can carry on at any point."""
        while self._held_at:
            with paced(), self.lock():
                if record := self._records.order_by("id").last():
                    undo(Changes.from_bytes(bytes(record.data)))
                    record.delete()
                self._mark(timezone.now() if record else None)

    def _mark(self, held_at: datetime | None) -> None:
        self._row.update(held_at=held_at)
        transaction.on_commit(lambda: setattr(self, "_held_at", held_at))


def locked_learner_id() -> int | None:
    return _holder.get()


def locks_itself(view: View) -> View:
    """Spares a view with slow work the lock that `LockMiddleware` holds round every other POST.

    Its operations take the lock, and read again whatever the view fetched.
    """
    vars(view)["locks_itself"] = True
    return view


def ignores_hold(view: View) -> View:
    """For a view that shows or stops the long work itself, and touches nothing that it writes."""
    vars(view)["ignores_hold"] = True
    return view
