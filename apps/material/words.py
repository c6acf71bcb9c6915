"""The one word splitter."""

from collections.abc import Iterator

import regex

from .chinese import segmenter
from .japanese import japanese_words
from .spans import Span

_KANA = r"\p{Katakana}\p{Hiragana}ー"
_SPACED = rf"(?P<spaced>[[\p{{L}}\p{{M}}\p{{N}}]--[\p{{Han}}{_KANA}]]+)(?:['’\u200c-](?&spaced))*"
_WORD = regex.compile(rf"(?V1)(?P<unspaced>[\p{{Han}}{_KANA}]+)|{_SPACED}")
_HAS_KANA = regex.compile(f"[{_KANA}]")
_ELISION = regex.compile(r"(?i)(?:[cdjlmnst]|qu|un|(?:de|a|da|ne|su)ll)['’]")
_KOREAN_PARTICLE = regex.compile(r"(?<=\w\w)(?:에서는|에서|으로|이란|[은는이가을를의에와과도로])$")


def base_code(language: str) -> str:
    """`pt` for `pt-BR`."""
    return language.partition("-")[0]


def words_of(text: str, language: str) -> Iterator[Span]:
    """Chinese and Japanese are cut by a dictionary, the rest at spaces and punctuation."""
    language = base_code(language)
    for found in _WORD.finditer(text):
        start, end = found.span()
        if run := found["unspaced"]:
            is_japanese = language == "ja" or _HAS_KANA.search(run)
            yield from japanese_words(run, start) if is_japanese else _chinese_words(run, start)
            continue
        if language in {"fr", "it", "ca"} and (elided := _ELISION.match(found[0])):
            yield Span(start, start + elided.end() - 1, elided[0][:-1])
            start += elided.end()
        if language == "ko" and (particle := _KOREAN_PARTICLE.search(found[0])):
            end -= len(particle[0])
        yield Span(start, end, text[start:end])


def _chinese_words(run: str, start: int) -> Iterator[Span]:
    for word in segmenter().cut(run):
        yield Span(start, start + len(word), word)
        start += len(word)
