"""What grading an answer gives, and how a verdict becomes a rating."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mean
from typing import Any

from apps.llm.models import GenerationRun
from apps.memory.schedulers import Rating, Signal

from .models import Attempt, Method, Verdict

SCORES = {Verdict.CORRECT: 1.0, Verdict.CLOSE: 0.75, Verdict.WRONG: 0.0}


@dataclass(frozen=True)
class Ruling:
    """The verdict on one card."""

    card_id: int
    verdict: Verdict
    reason: str = ""
    rating: Rating | None = None
    """Set where the learner chose the rating themselves."""
    mistaken_for_id: int | None = None


@dataclass(frozen=True)
class Grade:
    rulings: Sequence[Ruling]
    method: Method
    score: float | None = None
    """Set where the type can score more finely than its verdicts do."""
    feedback: dict[str, Any] = field(default_factory=dict)
    run: GenerationRun | None = None
    """The run that gave these rulings or, while they are ungraded, that will."""


def rating_for(verdict: Verdict, *, hint_used: bool) -> Rating | None:
    match verdict:
        case Verdict.WRONG:
            return Rating.AGAIN
        case Verdict.CLOSE:
            return Rating.HARD
        case Verdict.CORRECT:
            return Rating.HARD if hint_used else Rating.GOOD
    return None


def signal_for(verdict: Verdict, attempt: Attempt, *, slow_seconds: float) -> Signal:
    if verdict not in SCORES:
        return Signal.SKIPPED
    if verdict == Verdict.WRONG:
        return Signal.STRUGGLED
    if attempt.hint_used:
        return Signal.HINT_USED
    unsure = attempt.confidence == Attempt.Confidence.UNSURE
    if verdict == Verdict.CLOSE or unsure or attempt.latency_ms > slow_seconds * 1000:
        return Signal.STRUGGLED
    return Signal.GOT_IT


def overall_verdict(verdicts: Sequence[Verdict]) -> Verdict:
    return next((verdict for verdict in Verdict if verdict in verdicts), Verdict.NOT_TESTED)


def overall_score(verdicts: Sequence[Verdict]) -> float | None:
    scores = [SCORES[verdict] for verdict in verdicts if verdict in SCORES]
    return mean(scores) if scores else None
