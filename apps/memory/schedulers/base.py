"""What every scheduler is given and gives back. Days are study days, as `date.toordinal()`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import ClassVar, Generic, TypeVar

State = TypeVar("State")


class Rating(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4


class Signal(StrEnum):
    GOT_IT = "got_it"
    STRUGGLED = "struggled"
    SKIPPED = "skipped"
    HINT_USED = "hint_used"


@dataclass(frozen=True, slots=True)
class Review:
    rating: Rating
    day: int
    at: datetime
    signal: Signal | None = None
    seed: str = ""
    """Any randomness starts from this, so that a replay gives the same result."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a card stands, in terms that are the same under every scheduler."""

    box: int
    interval: int
    due_day: int
    due_at: datetime | None = None
    """From a scheduler that runs on hours. `due_day` is then no later than this time's day."""
    mastered: bool = False


class Scheduler(ABC, Generic[State]):
    """A subclass is a frozen dataclass whose fields are its options.

    Its state is a frozen dataclass too. Both are stored as JSON, so both hold only JSON values,
    and a field added later needs a default.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    weighs_effort: ClassVar[bool] = False
    """Whether hard and easy lead anywhere else than good does."""
    state_type: type[State]

    @abstractmethod
    def review(self, state: State | None, review: Review) -> State:
        """The state after a review. A new card has no state."""

    @abstractmethod
    def standing(self, state: State) -> Standing: ...

    @abstractmethod
    def adopt(self, last: Review, *, due_day: int, mastered: bool) -> State:
        """The state of a card of which only its last review and a later due day are known."""

    def need(self, state: State, *, day: int, at: datetime) -> float:
        """How urgent the card is: 0 when just reviewed, 1 when due, and more when overdue."""
        standing = self.standing(state)
        return 1 + (day - standing.due_day) / max(standing.interval, 1)

    def conform(self, state: State) -> State:
        """The nearest state that these options allow."""
        return state

    def revive(self, state: State, day: int) -> State:
        """The state of a mastered card that the learner brings back."""
        return state


def box_for_interval(days: int) -> int:
    """The Leitner box that such an interval belongs in: 1 day, 2 to 3, 4 to 7, and so on."""
    return max(days, 1).bit_length()
