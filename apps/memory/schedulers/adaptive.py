"""The scheduler of lessons: signals set the interval until a card is mastered, and then FSRS."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from .base import Rating, Review, Scheduler, Signal, Standing, box_for_interval
from .fsrs import FSRS, FSRSState

RECENT_ATTEMPTS = 8
MASTERY_RATE = 0.85
MASTERY_DAYS = 3
LONGEST_REVIEW_INTERVAL = 60


class Phase(StrEnum):
    LEARNING = "learning"
    REVIEW = "review"
    MAINTENANCE = "maintenance"


@dataclass(frozen=True)
class AdaptiveState:
    interval: int
    """0 until the first `got_it`."""
    reviewed: int
    recent: list[bool]
    """Whether each of the last attempts was correct with no hint, the oldest first."""
    good_days: list[int]
    """The last few days on which one was."""
    fsrs: dict[str, Any]
    """Kept from the first review, so that FSRS takes over knowing the whole history."""

    @property
    def success_rate(self) -> float:
        return sum(self.recent) / len(self.recent)

    @property
    def phase(self) -> Phase:
        if self.interval == 0:
            return Phase.LEARNING
        if self.success_rate > MASTERY_RATE and len(self.good_days) >= MASTERY_DAYS:
            return Phase.MAINTENANCE
        return Phase.REVIEW


def next_interval(interval: int, signal: Signal, *, days_since: int) -> int:
    if interval == 0:
        return 1 if signal == Signal.GOT_IT else 0
    if signal == Signal.STRUGGLED:
        return max(1, interval // 2)
    if signal == Signal.GOT_IT and days_since > 0:
        # Knowing it early proves less than knowing it when due, and twice in a day, nothing.
        longer = max(interval + 1, 2 * min(days_since, interval))
        return min(longer, LONGEST_REVIEW_INTERVAL)
    return interval


def _signal_of(review: Review) -> Signal:
    """A review made under another scheduler may have only a rating."""
    return review.signal or (Signal.GOT_IT if review.rating >= Rating.GOOD else Signal.STRUGGLED)


@dataclass(frozen=True)
class Adaptive(Scheduler[AdaptiveState]):
    name = "adaptive"
    label = "Adaptive"
    state_type = AdaptiveState

    def review(self, state: AdaptiveState | None, review: Review) -> AdaptiveState:
        state = state or AdaptiveState(0, review.day, recent=[], good_days=[], fsrs={})
        day = max(review.day, state.reviewed)
        succeeded = review.rating >= Rating.GOOD
        good_days = {*state.good_days, day} if succeeded else state.good_days
        return AdaptiveState(
            next_interval(state.interval, _signal_of(review), days_since=day - state.reviewed),
            reviewed=day,
            recent=[*state.recent, succeeded][-RECENT_ATTEMPTS:],
            good_days=sorted(good_days)[-MASTERY_DAYS:],
            fsrs=vars(FSRS().review(FSRSState(**state.fsrs) if state.fsrs else None, review)),
        )

    def standing(self, state: AdaptiveState) -> Standing:
        """Never `mastered`, which would take the card out of the rotation."""
        if state.phase == Phase.MAINTENANCE:
            return FSRS().standing(FSRSState(**state.fsrs))
        interval = state.interval
        return Standing(box_for_interval(interval), interval, state.reviewed + interval)

    def adopt(self, last: Review, *, due_day: int, mastered: bool) -> AdaptiveState:
        fsrs = vars(FSRS().adopt(last, due_day=due_day, mastered=mastered))
        return AdaptiveState(due_day - last.day, last.day, [True], [last.day], fsrs)
