"""Checks a typed answer as a teacher would, with no model. The rules are in docs/answers.md."""

from .articles import articles_of
from .checker import check
from .differences import Piece, diff
from .listing import right_spellings
from .presentation import normalise
from .values import MAX_ANSWER_LENGTH, AnswerKey, OtherCard, Outcome, Result, Strictness

__all__ = [
    "MAX_ANSWER_LENGTH",
    "AnswerKey",
    "OtherCard",
    "Outcome",
    "Piece",
    "Result",
    "Strictness",
    "articles_of",
    "check",
    "diff",
    "normalise",
    "right_spellings",
]
