from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zlib import crc32

import fsrs
from fsrs.scheduler import DEFAULT_PARAMETERS

from .base import Review, Scheduler, Standing, box_for_interval

MIN_RETENTION = 0.7
MAX_RETENTION = 0.97
FUZZ = 0.05
MIDDLING_DIFFICULTY = 5.0

# The library measures elapsed time between datetimes. It predicts far better from whole study
# days than from clock times, so every review is shown to it as happening at this moment.
NOW = datetime(9000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class FSRSState:
    stability: float
    difficulty: float
    reviewed: int
    due: int


Memory = tuple[float, float, int]
"""All that the library is told: stability, difficulty, and days since the last review."""


@lru_cache(maxsize=64)
def _engine(parameters: tuple[float, ...], retention: float) -> fsrs.Scheduler:
    return fsrs.Scheduler(
        parameters, retention, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )


def _card(memory: Memory | None) -> fsrs.Card:
    # Given no id, the library makes one from the clock and sleeps for a millisecond.
    if memory is None:
        return fsrs.Card(card_id=1, due=NOW)
    stability, difficulty, days_since = memory
    return fsrs.Card(
        card_id=1,
        state=fsrs.State.Review,
        stability=stability,
        difficulty=difficulty,
        due=NOW,
        last_review=NOW - timedelta(days=days_since),
    )


def _memory(state: FSRSState, day: int) -> Memory:
    return state.stability, state.difficulty, max(day - state.reviewed, 0)


@lru_cache(maxsize=8192)
def _reviewed(
    parameters: tuple[float, ...], retention: float, memory: Memory | None, rating: int
) -> tuple[float, float, int]:
    """The stability, the difficulty and the wait. Many cards' histories begin alike."""
    card, _ = _engine(parameters, retention).review_card(_card(memory), fsrs.Rating(rating), NOW)
    assert card.stability is not None
    assert card.difficulty is not None
    # Rounding hides the last digits, in which one machine's maths library differs from another.
    return round(card.stability, 4), round(card.difficulty, 4), (card.due - NOW).days


def fuzzed(days: int, seed: str) -> int:
    """Spreads long intervals a little, so that cards learned together drift apart."""
    reach = round(days * FUZZ)
    return days - reach + crc32(seed.encode()) % (2 * reach + 1)


@dataclass(frozen=True)
class FSRS(Scheduler[FSRSState]):
    name = "fsrs"
    label = "FSRS"
    weighs_effort = True
    state_type = FSRSState

    retention: float = 0.9
    parameters: Sequence[float] = DEFAULT_PARAMETERS

    @property
    def engine(self) -> fsrs.Scheduler:
        return _engine(tuple(self.parameters), self.retention)

    def review(self, state: FSRSState | None, review: Review) -> FSRSState:
        memory = _memory(state, review.day) if state else None
        stability, difficulty, wait = _reviewed(
            tuple(self.parameters), self.retention, memory, review.rating
        )
        day = max(review.day, state.reviewed) if state else review.day
        return FSRSState(stability, difficulty, day, day + fuzzed(wait, review.seed))

    def standing(self, state: FSRSState) -> Standing:
        interval = max(state.due - state.reviewed, 0)
        return Standing(box_for_interval(interval), interval, state.due)

    def adopt(self, last: Review, *, due_day: int, mastered: bool) -> FSRSState:
        """Stability is the wait after which recall has fallen to 90%."""
        return FSRSState(float(due_day - last.day), MIDDLING_DIFFICULTY, last.day, due_day)

    def recall(self, state: FSRSState, day: int) -> float:
        """The chance of remembering the card on that day."""
        return self.engine.get_card_retrievability(_card(_memory(state, day)), NOW)
