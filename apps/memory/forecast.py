"""How many reviews a scheduler would ask for, estimated by simulating a sample of cards.

The simulated learner reviews every card on the day it is due, and remembers it as often as FSRS
with its default parameters predicts. A missed card is asked once more that day, and then known.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from random import Random
from typing import Any

from .events import Entry
from .folding import fold
from .schedulers import FSRS, Rating, Review, Scheduler
from .schedulers.fsrs import FSRSState

MONTH, YEAR = 30, 365
NEW_CARDS_SIMULATED = 20
FIRST_RECALL = 0.7
"""The chance of knowing a card the first time it is asked."""
MEMORY = FSRS()


@dataclass(frozen=True)
class Sample:
    """A deck in small."""

    logs: dict[str, Sequence[Entry]]
    """The logs of some of the cards that have one, by each card's seed."""
    logged_cards: int
    new_cards: int
    new_per_day: int

    @cached_property
    def memories(self) -> dict[str, FSRSState | None]:
        """How well the simulated learner knows each card, whichever scheduler asks."""
        logs = self.logs.items()
        return {seed: fold(log, MEMORY, seed=seed).read_by(MEMORY) for seed, log in logs}


@dataclass(frozen=True)
class Reviews:
    month: int
    year: int


def forecast(sample: Sample, scheduler: Scheduler[Any], *, today: int) -> Reviews:
    weight = sample.logged_cards / max(len(sample.logs), 1)
    new_cards = float(sample.new_cards)
    started: list[int] = []
    for seed, log in sample.logs.items():
        state = fold(log, scheduler, seed=seed).read_by(scheduler)
        if state is None:
            new_cards += weight
        else:
            started += review_days(scheduler, state, sample.memories[seed], today=today, seed=seed)

    # Every new card has the same prospects, so a few lives stand for all, whenever they begin.
    lives = sorted(
        day
        for number in range(NEW_CARDS_SIMULATED if new_cards else 0)
        for day in review_days(scheduler, None, None, today=today, seed=str(number))
    )

    def reviews_within(days: int) -> int:
        total = weight * sum(day < days for day in started)
        for day in range(days):
            beginning = min(sample.new_per_day, max(new_cards - day * sample.new_per_day, 0))
            total += beginning * bisect_left(lives, days - day) / NEW_CARDS_SIMULATED
        return round(total)

    return Reviews(reviews_within(MONTH), reviews_within(YEAR))


def noon_of(day: int) -> datetime:
    """When the simulated learner comes. Only a scheduler that runs on hours reads it."""
    return datetime.fromordinal(day).replace(tzinfo=UTC) + timedelta(hours=12)


def review_days(
    scheduler: Scheduler[Any], state: Any, memory: FSRSState | None, *, today: int, seed: str
) -> list[int]:
    """When one card is asked in the coming year, as days from today."""
    luck = Random(seed)
    asked: list[int] = []
    day = today
    while True:
        if state is not None:
            standing = scheduler.standing(state)
            day = max(day, standing.due_day)
            while standing.due_at and noon_of(day) < standing.due_at:
                day += 1
            if standing.mastered or day >= today + YEAR:
                return asked
        known = luck.random() < (MEMORY.recall(memory, day) if memory else FIRST_RECALL)
        for rating in [Rating.GOOD] if known else [Rating.AGAIN, Rating.GOOD]:
            review = Review(rating, day, noon_of(day), seed=f"{seed}:{len(asked)}")
            state, memory = scheduler.review(state, review), MEMORY.review(memory, review)
            asked.append(day - today)
        day += 1
