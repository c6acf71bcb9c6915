"""A key point, and one that is still competing for its place."""

from dataclasses import dataclass
from enum import IntEnum

from apps.material.spans import Span

from .terms import Key


@dataclass(frozen=True)
class KeyPoint:
    concept: str
    definition: str
    span: Span
    """The passage to cite."""
    stated: bool
    """Whether the text defines the concept here, or only says something about it."""
    depends_on: tuple[int, ...] = ()
    """Positions of the earlier points whose concept this one mentions."""


class Tier(IntEnum):
    KEY_SENTENCE = 0
    POSSIBLE_TERM = 1
    FACT = 2
    TAUGHT = 3
    """What the text sets out to teach."""


@dataclass(frozen=True)
class Candidate:
    tier: Tier
    score: float
    key: Key
    point: KeyPoint

    @property
    def rank(self) -> tuple[int, float]:
        """The best sorts first."""
        return -self.tier, -self.score
