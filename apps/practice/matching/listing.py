"""Spellings to hand to a device that has no checker."""

from .alternatives import split_at_commas, split_at_semicolons
from .checker import check
from .presentation import visible
from .values import AnswerKey, Outcome, Strictness

MAX_CANDIDATES = 12


def right_spellings(key: AnswerKey, strictness: Strictness) -> list[str]:
    """The likeliest ways to type the answer, of which each has passed the checker."""
    wholes = [visible(text) for text in (key.expected, *key.accepted, key.reading) if text]
    parts = [
        part
        for whole in wholes
        for piece in split_at_semicolons(whole)
        for part in (piece, *split_at_commas(piece))
    ]
    written = list(dict.fromkeys([*wholes, *parts]))[:MAX_CANDIDATES]
    candidates = dict.fromkeys([*written, *(text.lower() for text in written)])
    return [
        text
        for text in candidates
        if check(text, key, strictness=strictness).outcome == Outcome.CORRECT
    ]
