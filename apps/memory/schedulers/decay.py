"""A score that answers move and time wears down. docs/quality.md explains the defaults."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from math import exp, log

from .base import Rating, Review, Scheduler, Standing, box_for_interval

START, FLOOR, CEILING = 0.3, 0.05, 1.0
MIN_THRESHOLD, MAX_THRESHOLD = 0.3, 0.8
HOUR = 3600
SLOWEST_RATE = log(2) / (2 * 365 * 24)
"""A half-life of two years."""


@dataclass(frozen=True)
class DecayState:
    score: float
    """As the last answer left it."""
    rate: float
    """λ, an hour."""
    at: int
    """The time of the last answer, in seconds since 1970."""
    day: int
    threshold: float
    """Kept here so that a new threshold is a change of state, which the card's log records."""

    def hours_until(self, at: datetime) -> float:
        return max(int(at.timestamp()) - self.at, 0) / HOUR

    def score_at(self, at: datetime) -> float:
        return self.score * exp(-self.rate * self.hours_until(at))


@dataclass(frozen=True)
class Decay(Scheduler[DecayState]):
    name = "decay"
    label = "Fading score"
    state_type = DecayState

    threshold: float = 0.5
    alpha: float = 0.5
    beta: float = 0.25
    gamma: float = 0.5
    rate: float = 0.005
    """The λ that a card starts with."""
    shrink: float = 0.3
    """What a fully spaced success multiplies λ by. A miss undoes one."""

    def review(self, state: DecayState | None, review: Review) -> DecayState:
        at = int(review.at.timestamp())
        state = state or DecayState(START, self.rate, at, review.day, self.threshold)
        change = {Rating.AGAIN: -self.gamma, Rating.HARD: self.beta}.get(review.rating, self.alpha)
        score = min(max(state.score_at(review.at) + change, FLOOR), CEILING)
        # Rounding hides the last digits, in which one machine's maths library differs from another.
        return DecayState(
            score=round(score, 4),
            rate=round(self._rate_after(state, review), 9),
            at=max(at, state.at),
            day=max(review.day, state.day),
            threshold=self.threshold,
        )

    def _rate_after(self, state: DecayState, review: Review) -> float:
        if review.rating == Rating.AGAIN:
            return min(state.rate / self.shrink, self.rate)
        if review.rating == Rating.HARD or review.day <= state.day:
            return state.rate
        # A success counts in full after one half-life, and in proportion before that.
        spacing = min(state.hours_until(review.at) * state.rate / log(2), 1)
        return max(state.rate * float(self.shrink**spacing), SLOWEST_RATE)

    def standing(self, state: DecayState) -> Standing:
        hours = max(log(state.score / self.threshold), 0) / state.rate
        due_at = datetime.fromtimestamp(state.at + round(hours * HOUR), UTC)
        interval = round(hours / 24)
        # The hour at which the learner's day ends is not known here, and clocks may go back.
        whole_days = int(max(hours - 2, 0) // 24)
        return Standing(box_for_interval(interval), interval, state.day + whole_days, due_at)

    def adopt(self, last: Review, *, due_day: int, mastered: bool) -> DecayState:
        """A full score, fading at the rate that brings it to the threshold on that day."""
        rate = log(CEILING / self.threshold) / ((due_day - last.day) * 24)
        at = int(last.at.timestamp())
        return DecayState(CEILING, round(rate, 12), at, last.day, self.threshold)

    def need(self, state: DecayState, *, day: int, at: datetime) -> float:
        return self.need_at(state.score_at(at))

    def need_at(self, score: float) -> float:
        """0 for a full score, and 1 at the threshold."""
        return (CEILING - score) / (CEILING - self.threshold)

    def conform(self, state: DecayState) -> DecayState:
        return replace(state, threshold=self.threshold)
