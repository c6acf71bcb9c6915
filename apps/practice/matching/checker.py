"""Mark what was typed, as one answer and as a list of answers."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from .alternatives import alternatives, split_at_commas, split_at_semicolons
from .kana import is_in_wrong_kana
from .marking import Mark, MarkScheme
from .presentation import normalise, visible
from .values import AnswerKey, OtherCard, Outcome, Result, Strictness

_LENIENT = Strictness()

Splitter = Callable[[str], list[str]]


def check(
    typed: str,
    key: AnswerKey,
    *,
    others: Iterable[OtherCard] = (),
    strictness: Strictness = _LENIENT,
) -> Result:
    typed = visible(typed)
    # This also lets a card be answered that is nothing but punctuation.
    if typed and typed == visible(key.expected):
        return Result(Outcome.CORRECT, "matches the answer", key.expected)
    if not normalise(typed):
        return Result(Outcome.WRONG, "no answer given", key.expected)
    if is_in_wrong_kana(unicodedata.normalize("NFKC", typed), key):
        return Result(Outcome.WRONG, "the other kind of kana", key.expected)
    scheme = MarkScheme(key, typed, others, strictness)
    if not scheme.forms:
        return Result(Outcome.WRONG, "not the answer", key.expected)
    return _worst(_marks(typed, scheme, (split_at_semicolons, split_at_commas)))


def _marks(typed: str, scheme: MarkScheme, splitters: tuple[Splitter, ...]) -> list[Mark]:
    """One mark for the whole or one for each piece: an answer may have commas of its own."""
    whole = scheme.mark(typed)
    if whole.result.outcome is Outcome.CORRECT or not splitters:
        return [whole]
    pieces: list[Mark] = []
    for piece in filter(normalise, dict.fromkeys(splitters[0](typed))):
        pieces += _marks(piece, scheme, splitters[1:])
        if pieces[-1].result.outcome is Outcome.WRONG and not pieces[-1].result.other:
            break
    return pieces if pieces and _reads_as_list(whole, pieces) else [whole]


def _reads_as_list(whole: Mark, pieces: list[Mark]) -> bool:
    if all(piece.result.outcome is Outcome.CORRECT for piece in pieces):
        return True
    if whole.result.other:
        return False
    card_is_list = len(alternatives(whole.form.source, whole.form.language)) > 1
    return card_is_list or all(piece.rank < whole.rank for piece in pieces)


def _worst(marks: list[Mark]) -> Result:
    nearest = ", ".join(dict.fromkeys(mark.result.nearest for mark in marks))
    tries = Counter(mark.form.source for mark in marks)
    if any(mark.result.outcome is Outcome.CLOSE and tries[mark.form.source] > 1 for mark in marks):
        return Result(Outcome.WRONG, "several guesses at the same word", nearest)
    return replace(max(marks, key=lambda mark: mark.rank).result, nearest=nearest)
