"""The one lock. Whatever writes a learner's data takes their row first, and then reads.

With a single lock there is no order of locks to keep, and so no deadlock.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import transaction

from .models import Learner

View = TypeVar("View", bound=Callable[..., Any])

_holder: ContextVar[int | None] = ContextVar("locked learner", default=None)


@contextmanager
def learner_lock(learner_id: int) -> Iterator[None]:
    """A transaction in which nobody else writes this learner's data. Nested, it does nothing."""
    held = _holder.get()
    if held == learner_id:
        yield
        return
    if held is not None:
        raise RuntimeError("Writing to two learners takes two transactions.")
    with transaction.atomic():
        # With `no_key`, rows of other learners that refer to this one need not wait.
        Learner.objects.select_for_update(no_key=True).values_list("pk").get(pk=learner_id)
        token = _holder.set(learner_id)
        try:
            yield
        finally:
            _holder.reset(token)


def locked_learner_id() -> int | None:
    return _holder.get()


def locks_itself(view: View) -> View:
    """Spares a view with slow work the lock that `LockMiddleware` holds round every other POST.

    Its operations take the lock, and read again whatever the view fetched.
    """
    vars(view)["locks_itself"] = True
    return view
