"""Where a page's paragraphs, sentences and words are in its text."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter


class Word(NamedTuple):
    start: int
    end: int
    lemma: str
    """Empty for a name or a number, which nobody has to learn."""


class Range(NamedTuple):
    start: int
    end: int


class Paragraph(NamedTuple):
    start: int
    end: int
    shown: Range | None = None
    """For a subtitle, in milliseconds."""


@dataclass(frozen=True)
class Layout:
    paragraphs: list[Paragraph]
    sentences: list[Range]
    words: list[Word]

    def sentence_around(self, first: int, last: int) -> Range:
        """From the sentence of one word to that of another."""
        start, end = self.words[first].start, self.words[last].end
        own = [each for each in self.sentences if each.start < end and each.end > start]
        return Range(own[0].start, own[-1].end) if own else Range(start, end)


LAYOUT = TypeAdapter(Layout)
