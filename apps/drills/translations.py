"""A translation exercise's content: what it tests, the sentence shown and the key."""

from collections.abc import Iterable
from typing import Self
from uuid import UUID

from pydantic import BaseModel

from apps.practice.models import Attempt
from apps.tracks.models import Area, Track
from apps.tracks.queries import FactorNeed, WordNeed

from .rules.marker import Question


class Target(BaseModel):
    """A card that a sentence tests: a factor and its explanation, or a word and its meaning."""

    card: UUID
    name: str
    meaning: str
    forms: list[str] = []
    """What carries it in the sentence, in the track's language, where that is known."""


class Aim(BaseModel):
    track: UUID
    language: str
    into_target: bool
    """Whether the learner answers in the track's language."""
    factor_key: str | None
    grammar: Target | None
    area: UUID | None
    area_name: str
    words: list[Target]

    @classmethod
    def at(
        cls,
        track: Track,
        factor: FactorNeed | None,
        area: Area | None,
        words: Iterable[WordNeed],
        *,
        into_target: bool,
    ) -> Self:
        # The judge names a word by its spelling, so of two spelt alike only one is tested.
        by_spelling = {each.word: each for each in words}
        return cls(
            track=track.uuid,
            language=track.language,
            into_target=into_target,
            factor_key=factor.factor.key if factor else None,
            grammar=_grammar_target(factor) if factor else None,
            area=area.uuid if area else None,
            area_name=(area.description or area.deck.name) if area else "",
            words=[
                Target(card=each.card.uuid, name=each.word, meaning=each.meaning)
                for each in by_spelling.values()
            ],
        )

    @property
    def targets(self) -> list[Target]:
        """In the order of the verdict's rows."""
        return [self.grammar, *self.words] if self.grammar else self.words


class Wording(BaseModel):
    text: str
    language: str
    reading: str = ""


class Translation(Aim):
    prompt: Wording
    answer: Wording
    """The reference answer."""
    key: list[str]
    """Every answer that is right with no need of a judge."""
    sentence_key: str = ""
    """Set for a sentence from the bundle."""
    credit: str = ""
    """Set for a sentence from a pack."""
    run: UUID | None = None
    """Set for a sentence that a model wrote."""
    frame: list[str] = []
    """Set where the answer is given, but for gaps: the text before each, and after the last."""

    @property
    def sentence(self) -> str:
        """Whichever side is in the track's language."""
        return (self.answer if self.into_target else self.prompt).text

    @property
    def question(self) -> Question:
        return Question(self.key, self.answer.language, self.prompt.text, self.prompt.language)


def translation_of(attempt: Attempt) -> Translation:
    return Translation.model_validate(attempt.exercise.content)


def typed_in(attempt: Attempt) -> str:
    """Empty if the learner gave up, or flagged the sentence without answering."""
    return str(attempt.response.get("answer", ""))


def _grammar_target(need: FactorNeed) -> Target:
    return Target(card=need.card.uuid, name=need.factor.name, meaning=need.factor.explanation)
