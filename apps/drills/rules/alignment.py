"""An answer beside the nearest wording of its key, word by word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from rapidfuzz.distance import Indel

from apps.material.lemmas import lemma_of, lower
from apps.material.words import words_of
from apps.practice.matching import Piece

APOSTROPHES = frozenset("'’")


@dataclass(frozen=True)
class Word:
    text: str
    small: str
    lemma: str
    """In small letters."""
    with_space: str
    """It, and whatever stands between it and the next."""
    is_elided: bool
    """An apostrophe stands for its first or last letters."""


@dataclass(frozen=True)
class Pair:
    """One side is None for a word that is missing, or extra."""

    given: Word | None
    wanted: Word | None

    @property
    def is_same(self) -> bool:
        return bool(self.given and self.wanted and self.given.small == self.wanted.small)


def words_in(text: str, language: str) -> list[Word]:
    spans = list(words_of(text, language))
    starts = [0, *(span.start for span in spans[1:]), len(text)]
    return [
        Word(
            span.text,
            lower(span.text, language),
            lower(lemma_of(span, language), language),
            text[start:end],
            not APOSTROPHES.isdisjoint(text[span.start - 1 : span.start] + text[span.end :][:1]),
        )
        for span, start, end in zip(spans, starts, starts[1:], strict=False)
    ]


def nearest(given: Sequence[Word], wordings: Sequence[list[Word]]) -> list[Word]:
    def likeness(wording: list[Word]) -> tuple[float, float]:
        lemmas = [[word.lemma for word in each] for each in (given, wording)]
        letters = [" ".join(word.small for word in each) for each in (given, wording)]
        return Indel.normalized_similarity(*lemmas), Indel.normalized_similarity(*letters)

    return max(wordings, key=likeness)


def aligned(given: Sequence[Word], wanted: Sequence[Word]) -> list[Pair]:
    """By form first, and then by lemma within each stretch that differs."""
    return [
        Pair(*pair)
        for by_form in _stretches(given, wanted, "small")
        for by_lemma in _stretches(*by_form, "lemma")
        for pair in zip_longest(*by_lemma)
    ]


def _stretches(
    given: Sequence[Word], wanted: Sequence[Word], by: str
) -> Iterator[tuple[Sequence[Word], Sequence[Word]]]:
    ours, theirs = ([getattr(word, by) for word in each] for each in (given, wanted))
    for _, *places in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        yield given[places[0] : places[1]], wanted[places[2] : places[3]]


def pieces_of(pairs: Sequence[Pair]) -> list[Piece]:
    """For `practice/_comparison.html`."""
    pieces = []
    for pair in pairs:
        if pair.given and pair.wanted and pair.is_same:
            pieces.append(Piece("same", pair.wanted.with_space, pair.given.with_space))
            continue
        if pair.given:
            pieces.append(Piece("extra", pair.given.with_space))
        if pair.wanted:
            pieces.append(Piece("missing", pair.wanted.with_space))
    return pieces
