from dataclasses import dataclass

from .base import Rating, Review, Scheduler, Standing, box_for_interval

WAITS = (0, 1, 1, 2, 3, 5, 8, 13)
TOP_LEVEL = len(WAITS) - 1


@dataclass(frozen=True)
class FibonacciState:
    level: int
    due: int
    rose: int | None = None
    """The day the level last went up."""
    errors: int = 0


@dataclass(frozen=True)
class Fibonacci(Scheduler[FibonacciState]):
    name = "fibonacci"
    label = "Fibonacci"
    state_type = FibonacciState

    def review(self, state: FibonacciState | None, review: Review) -> FibonacciState:
        day = review.day
        state = state or FibonacciState(level=0, due=day)
        if review.rating == Rating.AGAIN:
            return FibonacciState(level=0, due=day, errors=state.errors + 1)
        if state.level > 0 and state.rose is not None and day <= state.rose:
            return state  # One step a study day, except out of level 0.
        level = min(state.level + 1, TOP_LEVEL)
        return FibonacciState(level, due=day + WAITS[level], rose=day, errors=state.errors)

    def standing(self, state: FibonacciState) -> Standing:
        wait = WAITS[state.level]
        return Standing(box_for_interval(wait), wait, state.due)

    def adopt(self, last: Review, *, due_day: int, mastered: bool) -> FibonacciState:
        level = max(level for level, wait in enumerate(WAITS) if wait <= due_day - last.day)
        return FibonacciState(level, due_day, rose=last.day)
