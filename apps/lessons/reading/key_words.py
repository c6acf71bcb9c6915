"""Which of a line's words are worth blanking."""

import math
from collections import Counter
from functools import lru_cache
from typing import Literal

import regex

from apps.material.language import is_function_word, is_plain_word, language_of
from apps.material.spans import Span, width
from apps.material.words import words_of

_HIRAGANA = regex.compile(r"\p{Hiragana}")
_ONE_SCRIPT = regex.compile(r"\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+")
_PLURALS = [
    *[("ies", "y"), ("trices", "trix"), ("sses", "ss"), ("ches", "ch"), ("xes", "x")],
    *[("iones", "ión"), ("s", "")],
]


def compounds_of(text: str, language: str) -> list[Span]:
    """Its words, but Japanese ones that run on in one script stay together, as a term's do."""
    compounds: list[Span] = []
    for word in words_of(text, language):
        last = compounds[-1] if language == "ja" and compounds else None
        if last and last.end == word.start and _ONE_SCRIPT.fullmatch(last.text + word.text):
            compounds[-1] = Span(last.start, word.end, last.text + word.text)
        else:
            compounds.append(word)
    return compounds


def carries_meaning(word: str, language: str) -> bool:
    return word[0].isalpha() and not is_function_word(word, language) and not _HIRAGANA.search(word)


def stem(word: str) -> str:
    """Enough to count a singular with its plural and its possessive."""
    word = word.casefold().replace("’", "'").removesuffix("'s")
    if len(word) <= 3 or word.endswith("ss"):
        return word
    for plural, singular in _PLURALS:
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return word


def key_words(line: str, text: str, order: Literal["loaded", "frequent"] = "loaded") -> list[Span]:
    """Every word of a line of `text`, the best to blank first. Offsets count in `line`.

    Loaded words are long, rare in this text, or end the line, where the rhyme falls. Frequent
    words are those that the text comes back to. Either way, function words come last.
    """
    language, counts = _vocabulary(text)
    words = list(compounds_of(line, language))

    def rank(word: Span) -> tuple[bool, int, float]:
        count = counts[stem(word.text)] or 1
        load = min(width(word.text), 9) - 1.5 * math.log(count) + 3 * (word is words[-1])
        load -= 3 * is_plain_word(word.text, language)
        return carries_meaning(word.text, language), count if order == "frequent" else 0, load

    return sorted(words, key=rank, reverse=True)


def key_word(line: str, text: str) -> str:
    words = key_words(line, text)
    return words[0].text if words else line


@lru_cache(maxsize=4)
def _vocabulary(text: str) -> tuple[str, Counter[str]]:
    language = language_of(text)
    return language, Counter(stem(word.text) for word in compounds_of(text, language))
