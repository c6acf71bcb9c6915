"""When one word is a misspelling of another, and not a different word."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from .dictionary import is_word
from .guards import changes_negation
from .languages import PINYIN, Language
from .scripts import HAN, HANGUL, KANA
from .spellings import bare_contractions

MAX_EDITS = 2

LONG_WORD = 10

_NO_EDITS = re.compile(rf"[{HAN}{KANA}{HANGUL}\d]")
_BRITISH_SPELLINGS = {
    r"(?<=\w{3})our": "or",
    r"(?<=\w{3}[iy])s(?=e|ing|ation)": "z",
    r"(?<=\w\w)([bt])re(?=s?$)": r"\1er",
    r"(?<=\w{4})ll(?=ing|ed|er|or|ous)": "l",
    r"(?<=\w{3})ence(?=s?$)": "ense",
    r"(?<=\w)[ao]e(?=\w{3})": "e",
}


@dataclass(frozen=True)
class Word:
    """A word of the card."""

    letters: str  # without accents or apostrophes
    length: int  # as the card has it
    is_article: bool
    is_numeral: bool


def edits_allowed(length: int) -> int:
    if length >= LONG_WORD:
        return MAX_EDITS
    return 1 if length >= 5 else 0


def is_misspelling(typed: str, word: Word, language: Language, *, in_sentence: bool) -> bool:
    letters = word.letters
    if language is PINYIN or word.is_numeral or _NO_EDITS.search(letters + typed):
        return False
    edits = OSA.distance(typed, letters, score_cutoff=MAX_EDITS)
    if not 0 < edits <= MAX_EDITS:
        return False
    # hadn't is not a misspelling of hasn't.
    if typed in bare_contractions(language) or changes_negation(typed, letters, language):
        return False
    if edits == 1 and sorted(typed) == sorted(letters):
        return word.length >= 5 or (word.length >= 3 and in_sentence)
    keeps_edges = typed[0] == letters[0] and typed[-1] == letters[-1]
    return keeps_edges and edits <= edits_allowed(word.length)


def is_another_word(typed: str, word: Word, language: Language, *, in_sentence: bool) -> bool:
    """For what could be a misspelling: house is none of horse."""
    if language.code == "en" and _is_english_spelling_of(typed, word.letters, in_sentence):
        return False
    return is_word(typed, language)


def _is_english_spelling_of(typed: str, word: str, in_sentence: bool) -> bool:
    """The English list has both countries' spellings, rare words and common misspellings."""
    if _american(typed) == _american(word):
        return True
    if len(word) >= LONG_WORD:
        return abs(len(typed) - len(word)) == 1 == OSA.distance(typed, word)
    # A sentence shows which word was meant by one that sounds the same.
    silent_vowels = re.finditer("(?<=[eo])a", word) if in_sentence else ()
    return any(typed == word[: each.start()] + word[each.end() :] for each in silent_vowels)


def _american(word: str) -> str:
    for british, american in _BRITISH_SPELLINGS.items():
        word = re.sub(british, american, word)
    return word
