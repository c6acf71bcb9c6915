"""A course exercise's content."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from pydantic import BaseModel

from apps.practice.models import Exercise
from apps.tracks.word_lists import Example, Token

from ..rules.marker import Question


@dataclass(frozen=True)
class Segment:
    """A word of the sentence, with the punctuation and space before it."""

    before: str
    text: str
    token: Token
    is_asked: bool


class WordQuestion(BaseModel):
    track: UUID
    language: str
    meanings_in: str
    word: str
    meaning: str
    reading: str = ""
    part: str = ""
    credit: str = ""
    example: Example | None = None
    options: list[str] = []
    """Meanings to choose from, or tiles."""
    is_check: bool = False

    @property
    def text(self) -> str:
        return self.example.text if self.example else self.word

    @property
    def form(self) -> str:
        return self.example.form if self.example else self.word

    @property
    def segments(self) -> list[Segment]:
        return list(_segments(self.example)) if self.example else []

    @property
    def ending(self) -> str:
        return self.example.text[self.example.tokens[-1].end :] if self.example else ""

    @property
    def new_words(self) -> list[Segment]:
        """Others that the learner has not met. Their meanings are given freely."""
        return [each for each in self.segments if each.token.is_new and each.token.meaning]

    def whole(self, *, as_heard: bool = False) -> Question:
        if self.example is None:
            return Question([self.word, *filter(None, [self.reading])], self.language)
        if as_heard or not self.example.translations:
            return Question([self.text], self.language)
        example = self.example
        return Question(example.wordings, self.language, example.translations[0], self.meanings_in)

    def filled_with(self, typed: str) -> str:
        assert self.example
        gap = self.example.tokens[self.example.place]
        return self.text[: gap.start] + typed + self.text[gap.end :]


def _segments(example: Example) -> Iterator[Segment]:
    end = 0
    for place, token in enumerate(example.tokens):
        before, end = example.text[end : token.start], token.end
        yield Segment(before, example.text_of(token), token, place == example.place)


def question_of(exercise: Exercise) -> WordQuestion:
    return WordQuestion.model_validate(exercise.content["question"])
