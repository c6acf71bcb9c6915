"""The words of a text, and which of a line's are worth blanking."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import regex

from .chinese import segmenter
from .language import is_function_word, is_plain_word, language_of
from .spans import Span, width

_WORD = regex.compile(
    r"(?V1)(?P<han>\p{Han}+)|[\p{Katakana}ー]+|(?P<hiragana>\p{Hiragana}+)"
    r"|(?P<spaced>[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Katakana}\p{Hiragana}]]+)(?:['’-](?&spaced))*"
)
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_ELISION = regex.compile(r"(?i)(?:[cdjlmnst]|qu|un|(?:de|a|da|ne|su)ll)['’]")
_KOREAN_PARTICLE = regex.compile(r"(?<=\w\w)(?:에서는|에서|으로|이란|[은는이가을를의에와과도로])$")
_PLURALS = [
    *[("ies", "y"), ("trices", "trix"), ("sses", "ss"), ("ches", "ch"), ("xes", "x")],
    *[("iones", "ión"), ("s", "")],
]


def words_of(text: str, language: str) -> Iterator[Span]:
    """Chinese is cut by a dictionary, Japanese where its script changes, the rest at spaces."""
    for found in _WORD.finditer(text):
        start, end = found.span()
        if found["han"] and language != "ja":
            for word in segmenter().cut(found[0]):
                yield Span(start, start + len(word), word)
                start += len(word)
            continue
        if language in {"fr", "it", "ca"} and (elided := _ELISION.match(found[0])):
            yield Span(start, start + elided.end() - 1, elided[0][:-1])
            start += elided.end()
        if language == "ko" and (particle := _KOREAN_PARTICLE.search(found[0])):
            end -= len(particle[0])
        yield Span(start, end, text[start:end])


def carries_meaning(word: str, language: str) -> bool:
    return word[0].isalpha() and not is_function_word(word, language) and not _HIRAGANA.match(word)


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
    words = list(words_of(line, language))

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
    return language, Counter(stem(word.text) for word in words_of(text, language))
