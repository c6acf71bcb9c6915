"""Japanese has no spaces, and the dictionary that cuts it also gives each word's lemma."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any

from .spans import Span

NO_LEMMA = "*"
PROPER_NOUN = "固有名詞"
# MeCab's memory grows with the length of what it is given.
CHARACTERS_PER_CALL = 2000

_in_use = Lock()


@dataclass(frozen=True)
class JapaneseWord(Span):
    lemma: str
    is_name: bool


@cache
def _tagger() -> Any:
    """Most processes never meet Japanese."""
    import fugashi  # noqa: PLC0415
    import ipadic  # noqa: PLC0415

    return fugashi.GenericTagger(ipadic.MECAB_ARGS)


def japanese_words(run: str, start: int) -> Iterator[JapaneseWord]:
    """`run` is letters alone, and stands at `start` in its text."""
    for offset in range(0, len(run), CHARACTERS_PER_CALL):
        with _in_use:  # A tagger's results last only until its next call.
            nodes = _tagger()(run[offset : offset + CHARACTERS_PER_CALL])
            found = [(node.surface, node.feature[1], node.feature[6]) for node in nodes]
        for text, kind, lemma in found:
            end = start + len(text)
            yield JapaneseWord(
                start, end, text, text if lemma == NO_LEMMA else lemma, kind == PROPER_NOUN
            )
            start = end
