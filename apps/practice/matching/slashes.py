"""Alternatives with an unspaced slash: quick/fast, he/she eats, bueno/a."""

import re
from itertools import islice, product

from .endings import ENDINGS, with_ending
from .languages import Language
from .phrases import PRONOUNS

MAX_READINGS = 16
SENTENCE_MARKS = (".", "!", "?")
FIXED = frozenset(["and/or", "und/oder", "y/o", "et/ou", "c/o", "w/o"])
_SLASH = re.compile(r"(?<=[^\s/-])[/／](?=[^\s/])(?![^()]*\))")


def readings(text: str, language: Language) -> list[str]:
    """The text itself where its slashes do not part alternatives."""
    if "/" not in text and "／" not in text:
        return [text]
    text = re.sub(r"(?<=\w)(?: /|/ )(?=\w)", "/", text)
    words = [_options(word, language) for word in text.split()]
    slashed = [options for options in words if len(options) > 1]
    if not slashed or not _SLASH.search(text):
        return [text]
    if any(map(_has_ending, text.split())):
        # The words agree: el/la niño/a.
        count = max(map(len, slashed))
        return [" ".join(each[min(n, len(each) - 1)] for each in words) for n in range(count)]
    by_word = [" ".join(chosen) for chosen in islice(product(*words), MAX_READINGS)]
    small_words = PRONOUNS | language.articles
    if any(small_words.issuperset(map(str.lower, options)) for options in slashed):
        return by_word
    phrases = _SLASH.split(text)
    if len({len(phrase.split()) for phrase in phrases}) == 1:
        return phrases
    is_one_sentence = text.endswith(SENTENCE_MARKS) and not phrases[0].endswith(SENTENCE_MARKS)
    return by_word if is_one_sentence or len(slashed) > 1 else [*phrases, *by_word]


def _options(word: str, language: Language) -> list[str]:
    first, *others = _SLASH.split(word)
    # TCP/IP is one name.
    if word.lower() in FIXED or (word.isupper() and word.isascii()):
        return [word]
    if _has_ending(word):
        return [first, *(with_ending(first, _bare(other), language) for other in others)]
    return [first, *others]


def _has_ending(word: str) -> bool:
    first, *others = _SLASH.split(word)
    endings = [_bare(other) for other in others]
    if not endings or not all(map(str.isalpha, endings)) or not first.isalpha():
        return False
    if all(other.startswith("-") for other in others):
        return True
    # Short words are alternatives to each other, as in la/le and at/in.
    is_long_enough = first.istitle() if endings == ["in"] else len(first) > 3 or endings == ["e"]
    return is_long_enough and ENDINGS.issuperset(endings)


def _bare(ending: str) -> str:
    return ending.lstrip("-").rstrip(".,!?")
