"""What following a plan would lead to, by simulation. This knows nothing of Django.

The learner is the one in `apps.memory.forecast`: they remember as FSRS predicts from a card's
answers, whichever scheduler asks it, and a missed card is asked once more that day.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from statistics import fmean
from typing import Any

from apps.memory.forecast import FIRST_RECALL, noon_of
from apps.memory.schedulers import FSRS, Rating, Review, Scheduler
from apps.memory.schedulers.fsrs import FSRSState

from .pacing import Candidate, Counts, Pace


@dataclass
class SimulatedCard:
    candidate: Candidate
    scheduler: Scheduler[Any]
    model: FSRS
    state: Any = None
    """Its scheduler's."""
    memory: FSRSState | None = None
    """The model's."""
    answers: int = 0

    def recall(self, day: int) -> float:
        """A card that was never asked counts as unknown."""
        return self.model.recall(self.memory, day) if self.memory else 0

    def answer(self, day: int, luck: Random) -> None:
        known = luck.random() < (self.recall(day) if self.memory else FIRST_RECALL)
        for rating in [Rating.GOOD] if known else [Rating.AGAIN, Rating.GOOD]:
            review = Review(rating, day, noon_of(day), seed=f"{self.candidate.id}:{self.answers}")
            self.state = self.scheduler.review(self.state, review)
            self.memory = self.model.review(self.memory, review)
            self.answers += 1
        standing = self.scheduler.standing(self.state)
        self.candidate = Candidate(
            self.candidate.id, standing.due_day, standing.interval, day, standing.mastered
        )


@dataclass(frozen=True)
class Projection:
    recall: float
    """The mean chance of recalling a card on the date."""
    not_begun: float
    """The part of the cards that would still be new."""
    loads: list[float] = field(repr=False)
    """How many cards each day would ask."""
    cards: list[SimulatedCard] = field(repr=False)
    """As they would end."""


def project(
    sample: Sequence[SimulatedCard],
    pace: Pace,
    *,
    done: Counts = Counts(),  # noqa: B008
    scale: float = 1,
    seed: int = 0,
) -> Projection:
    """Each card of the sample stands for `scale` of them. `done` has been answered today."""
    cards = {card.candidate.id: replace(card) for card in sample}
    luck, loads, owed = Random(seed), [], Counts(0.5, 0.5, 0.5)
    for day in pace.days:
        today = replace(pace, today=day)
        candidates = (card.candidate for card in cards.values())
        piles = today.piles(each for each in candidates if (each.last_day or 0) < day)
        portions = today.portions(piles, done, scale=scale)
        # Parts of a sampled card are carried over, until they make a whole one.
        owed = Counts(*(left % 1 + part / scale for left, part in zip(owed, portions, strict=True)))
        for card_id in piles.first(owed).ids:
            cards[card_id].answer(day, luck)
        loads.append(sum(portions) + sum(done))
        done = Counts()
    ended = list(cards.values())
    return Projection(
        recall=fmean(card.recall(pace.date) for card in ended),
        not_begun=fmean(card.memory is None for card in ended),
        loads=loads,
        cards=ended,
    )
