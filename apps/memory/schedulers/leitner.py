from collections.abc import Sequence
from dataclasses import dataclass, replace

from .base import Rating, Review, Scheduler, Standing

MIN_BOXES = 3
MAX_BOXES = 10


@dataclass(frozen=True)
class LeitnerState:
    box: int
    reviewed: int
    """The day of the last answer that counted."""
    due: int
    entered: int
    """The day the card came into its box."""
    streak: int = 0
    """Correct reviews in a row in the last box, counting those that were due."""
    missed: bool = False
    mastered: bool = False


def box_after_miss(box: int, *, missed_last_time: bool) -> int:
    """One slip costs one box; two in a row start the card over."""
    return 1 if missed_last_time else max(1, box - 1)


@dataclass(frozen=True)
class Leitner(Scheduler[LeitnerState]):
    name = "leitner"
    label = "Leitner boxes"
    state_type = LeitnerState

    boxes: int = 5
    mastery_reviews: int = 5
    mastery_days: int = 60
    intervals: Sequence[int] = (1,)
    """Days to wait in each box. Past the end of the list, each box doubles the one before."""

    def interval(self, box: int) -> int:
        listed = min(box, len(self.intervals))
        return self.intervals[listed - 1] << (box - listed)

    def review(self, state: LeitnerState | None, review: Review) -> LeitnerState:
        day = review.day
        if state is None:
            state = LeitnerState(box=1, reviewed=day, due=day, entered=day)
        elif day <= state.reviewed:
            return state  # Only a study day's first answer counts.

        if review.rating == Rating.AGAIN:
            box = box_after_miss(state.box, missed_last_time=state.missed)
            return LeitnerState(box=box, reviewed=day, due=day + 1, entered=day, missed=True)
        if state.box < self.boxes:
            box = state.box + 1
            due = day + self.interval(box)
            return LeitnerState(box, reviewed=day, due=due, entered=day, mastered=state.mastered)
        return self._known_in_last_box(state, day)

    def _known_in_last_box(self, state: LeitnerState, day: int) -> LeitnerState:
        after = replace(state, reviewed=day, due=day + self.interval(state.box), missed=False)
        if day < state.due:
            return after
        streak = state.streak + 1
        earned = streak >= self.mastery_reviews or day - state.entered >= self.mastery_days
        return replace(after, streak=streak, mastered=state.mastered or earned)

    def standing(self, state: LeitnerState) -> Standing:
        return Standing(state.box, state.due - state.reviewed, state.due, mastered=state.mastered)

    def adopt(self, last: Review, *, due_day: int, mastered: bool) -> LeitnerState:
        boxes = range(1, self.boxes + 1)
        box = max((box for box in boxes if self.interval(box) <= due_day - last.day), default=1)
        return LeitnerState(box, last.day, due_day, entered=last.day, mastered=mastered)

    def conform(self, state: LeitnerState) -> LeitnerState:
        if state.box <= self.boxes:
            return state
        wait = 1 if state.missed else self.interval(self.boxes)
        return replace(state, box=self.boxes, due=state.reviewed + wait)

    def revive(self, state: LeitnerState, day: int) -> LeitnerState:
        if not state.mastered:
            return state
        due = max(day, state.reviewed + 1)
        return replace(state, mastered=False, streak=0, entered=day, due=due)
