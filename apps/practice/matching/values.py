"""What goes into the checker and what comes out."""

from dataclasses import dataclass
from enum import StrEnum

MAX_ANSWER_LENGTH = 2_000


class Outcome(StrEnum):
    CORRECT = "correct"
    CLOSE = "close"
    WRONG = "wrong"
    # The answer of another card with the same prompt: the learner may try again.
    ALSO_RIGHT = "also_right"


@dataclass(frozen=True)
class AnswerKey:
    expected: str
    accepted: tuple[str, ...] = ()
    reading: str = ""
    language: str = ""
    prompt: str = ""
    # It fills several gaps, so its commas part no alternatives.
    is_sequence: bool = False


@dataclass(frozen=True)
class OtherCard:
    answer: str
    prompt: str = ""


@dataclass(frozen=True)
class Strictness:
    """True makes that kind of slip wrong rather than close."""

    accents: bool = False
    typos: bool = False


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    reason: str
    # The form of the answer to show a diff against, in the card's own spelling.
    nearest: str
    other: OtherCard | None = None
