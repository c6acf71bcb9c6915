"""Lay the card's words, in order, over the typed letters, wherever the spaces fell."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from .accents import without_accents
from .articles import leading_article
from .languages import Language
from .presentation import SYMBOL
from .typos import MAX_EDITS, Word, is_another_word, is_misspelling

MAX_MISSPELT_WORDS = 2
WORDS_IN_A_SENTENCE = 3

_GAP = re.compile(f"[ ・-]|({SYMBOL.pattern})")


class Alignment(NamedTuple):
    misspelt_words: int = 0
    lacks_article: bool = False
    letters_used: int = 0


def align(typed: str, card: str, language: Language, numerals: set[str]) -> Alignment | None:
    """The alignment with the fewest slips, or None if a word is missing, added or replaced."""
    words = [
        Word(_letters(word, language), len(word), word in language.articles, word in numerals)
        for word in _split(card, language)
    ]
    typed_words = [_letters(word, language) for word in _split(typed, language)]
    as_typed = dict(zip(typed_words, _split(typed, language), strict=True))
    letters, gaps = "".join(typed_words), set(accumulate(map(len, typed_words)))
    in_sentence = len(words) >= WORDS_IN_A_SENTENCE

    def steps(word: Word, so_far: Alignment, *, is_last: bool) -> Iterator[Alignment]:
        misspelt, lacks_article, start = so_far
        if letters.startswith(word.letters, start):
            yield Alignment(misspelt, lacks_article, start + len(word.letters))
        # The A of vitamin A is no article: nothing follows it.
        if word.is_article and not lacks_article and not is_last:
            yield Alignment(misspelt, True, start)
        if misspelt < MAX_MISSPELT_WORDS:
            for end in _possible_ends(start, len(word.letters), len(letters), gaps):
                given = letters[start:end]
                if is_misspelling(given, word, language, in_sentence=in_sentence) and not (
                    given in as_typed
                    and is_another_word(as_typed[given], word, language, in_sentence=in_sentence)
                ):
                    yield Alignment(misspelt + 1, lacks_article, end)

    found = {Alignment()}
    for count, word in enumerate(words, start=1):
        is_last = count == len(words)
        found = {step for so_far in found for step in steps(word, so_far, is_last=is_last)}
        if not found:
            return None
    return min((each for each in found if each.letters_used == len(letters) > 0), default=None)


def _possible_ends(start: int, length: int, limit: int, gaps: set[int]) -> Iterator[int]:
    """A misspelt word may be typed in two halves, but its edits may not swallow a small word."""
    shortest, longest = max(1, length - MAX_EDITS), min(length + MAX_EDITS, limit - start)
    for end in range(start + shortest, start + longest + 1):
        inner = [place for place in range(start + 1, end) if place in gaps]
        if not inner or all(b - a > MAX_EDITS for a, b in pairwise([start, *inner, end])):
            yield end


def _split(text: str, language: Language) -> list[str]:
    words = []
    for word in filter(None, _GAP.split(text)):
        elided = leading_article(word, language)
        words += [elided, word.removeprefix(elided)]
    return [word for word in words if word.strip("'")]


def _letters(word: str, language: Language) -> str:
    return without_accents(word, language).replace("'", "")
