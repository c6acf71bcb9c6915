from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.batches import batches

Counts = Counter[str]
"""What the batches so far have done. A job keeps it between tries."""


@dataclass(frozen=True)
class Change(ABC):
    """A subclass is a frozen dataclass of JSON values. Jobs store those and its dotted path."""

    title: ClassVar[str]
    """What its job is called."""
    noun: ClassVar[str] = "card"
    """Whether its ids are those of items or of cards."""
    batch_size: ClassVar[int] = 500

    def batches(self, rows: QuerySet[Any]) -> Iterable[list[int]]:
        return batches(rows.order_by("id").values_list("id", flat=True), self.batch_size)

    @abstractmethod
    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        """One batch, under the lock. Any of its rows may have changed or gone meanwhile."""

    @abstractmethod
    def describe(self, counts: Counts) -> str:
        """What was done, for the learner."""
