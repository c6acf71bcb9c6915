"""A word or a phrase on a page, and what a dictionary says of it."""

from dataclasses import dataclass
from functools import cached_property

from apps.lexicon.models import Word
from apps.lexicon.queries import look_up
from apps.material.spans import one_line

from .layout import Range
from .models import Page

WORDS_SHOWN = 3


@dataclass(frozen=True)
class Passage:
    page: Page
    first: int
    last: int

    @property
    def is_phrase(self) -> bool:
        return self.first != self.last

    @property
    def text(self) -> str:
        words = self.page.layout.words
        return one_line(self.page.text[words[self.first].start : words[self.last].end])

    @cached_property
    def around(self) -> Range:
        return self.page.layout.sentence_around(self.first, self.last)

    @property
    def sentence(self) -> str:
        return one_line(self.page.text[self.around.start : self.around.end])

    @property
    def lemma(self) -> str:
        """A phrase or a name stands for itself."""
        return ("" if self.is_phrase else self.page.layout.words[self.first].lemma) or self.text

    @cached_property
    def entries(self) -> list[Word]:
        """The likeliest first. A phrase may be listed with its first word's lemma."""
        if (pack := self.page.book.pack) is None:
            return []
        opening = self.page.layout.words[self.first]
        rest = self.text[opening.end - opening.start :]
        found = [*look_up(pack, (opening.lemma or self.text) + rest), *look_up(pack, self.text)]
        return [word for word in dict.fromkeys(found) if word.meaning][:WORDS_SHOWN]

    @property
    def headword(self) -> str:
        return self.entries[0].lemma if self.entries else self.lemma
