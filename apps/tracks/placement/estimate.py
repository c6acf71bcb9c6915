"""How far down the frequency list a learner's words reach, from a few answers.

A learner of reach R knows the word of rank r with a chance of 1 / (1 + (r / R)²).
"""

from collections.abc import Sequence
from itertools import accumulate
from math import prod

STEPS = 80
CHANCE_OF_A_GUESS = 0.15
CHANCE_OF_A_SLIP = 0.05

Sample = tuple[int, bool]
"""A word's rank, and whether its meaning was picked."""


def chance_known(rank: float, reach: float) -> float:
    return 1 / (1 + (rank / reach) ** 2)


def reach_of(samples: Sequence[Sample], size: int, *, quantile: float = 0.5) -> float:
    """A quantile of the posterior, from a prior that is even in the logarithm of the reach."""
    reaches = [float((3 * size) ** (step / STEPS)) for step in range(STEPS + 1)]
    weights = list(accumulate(_likelihood(samples, reach) for reach in reaches))
    pairs = zip(reaches, weights, strict=True)
    return next(reach for reach, weight in pairs if weight >= quantile * weights[-1])


def last_rank_assumed(samples: Sequence[Sample], size: int) -> int:
    """Of the words up to there, some 85% are known. Any lower, and the course would be mostly
    words that the learner has to wave away."""
    return min(int(0.75 * reach_of(samples, size)), size)


def _likelihood(samples: Sequence[Sample], reach: float) -> float:
    def chance(rank: int, is_right: bool) -> float:
        known = chance_known(rank, reach)
        right = known * (1 - CHANCE_OF_A_SLIP) + (1 - known) * CHANCE_OF_A_GUESS
        return right if is_right else 1 - right

    return prod(chance(*sample) for sample in samples)
