"""Dividing a job's work into parts of about the same cost, and reporting them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from apps.accounts.pauses import with_pauses
from apps.jobs.work import Work

from .wording import counted

T = TypeVar("T")


def batches_by_cost(costs: Iterable[tuple[T, float]], limit: float) -> Iterator[list[T]]:
    """Takes each value with its cost. Only a batch of one value can be over the limit."""
    batch: list[T] = []
    total = 0.0
    for value, cost in costs:
        if batch and total + cost > limit:
            yield batch
            batch, total = [], 0
        batch.append(value)
        total += cost
    if batch:
        yield batch


def with_progress(work: Work, batches: Iterable[Sequence[T]], noun: str) -> Iterator[Sequence[T]]:
    """Take the lock for each batch. Other writers get their turn in between."""
    batches = list(batches)
    done, total = 0, sum(map(len, batches))
    for batch in with_pauses(batches):
        work.progress(f"{done:,} of {counted(total, noun)} done", done / total)
        yield batch
        done += len(batch)
