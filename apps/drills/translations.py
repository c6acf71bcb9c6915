"""A translation exercise's content: what it tests, the sentence shown and the key."""

from collections.abc import Iterable
from typing import Self
from uuid import UUID

from pydantic import BaseModel
from rapidfuzz.distance import Indel

from apps.practice.matching import AnswerKey, Outcome, Piece, Result, check, diff, normalise
from apps.practice.models import Attempt
from apps.tracks.models import Area, Track
from apps.tracks.queries import FactorNeed, WordNeed

NEAR = 0.85


class Target(BaseModel):
    """A card that a sentence tests: a factor and its explanation, or a word and its meaning."""

    card: UUID
    name: str
    meaning: str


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
    """The model answer."""
    key: list[str]
    """Every answer that is right with no need of a judge."""
    sentence_key: str = ""
    """Set for a sentence from the bundle."""
    run: UUID | None = None
    """Set for a sentence that a model wrote."""
    frame: list[str] = []
    """Set where the answer is given, but for gaps: the text before each, and after the last."""

    @property
    def sentence(self) -> str:
        """Whichever side is in the track's language."""
        return (self.answer if self.into_target else self.prompt).text

    def is_matched_by(self, typed: str) -> bool:
        """Never "close": to string distance, a wrong verb ending looks like a typing slip."""
        result = self._checked(typed)
        # The checker also accepts one part of a key that reads as a list. A sentence is not one.
        is_whole = normalise(result.nearest) in map(normalise, self.key)
        return result.outcome == Outcome.CORRECT and is_whole

    def small_differences(self, typed: str) -> list[Piece]:
        """Where an answer parts from a wording that it nearly matches: easy to overlook."""
        result = self._checked(typed)
        is_near = Indel.normalized_similarity(normalise(typed), normalise(result.nearest)) >= NEAR
        return diff(typed, result.nearest) if is_near and result.outcome != Outcome.CORRECT else []

    def _checked(self, typed: str) -> Result:
        key = AnswerKey(self.key[0], tuple(self.key[1:]), language=self.answer.language)
        return check(typed, key)


def translation_of(attempt: Attempt) -> Translation:
    return Translation.model_validate(attempt.exercise.content)


def typed_in(attempt: Attempt) -> str:
    """Empty if the learner gave up, or flagged the sentence without answering."""
    return str(attempt.response.get("answer", ""))


def _grammar_target(need: FactorNeed) -> Target:
    return Target(card=need.card.uuid, name=need.factor.name, meaning=need.factor.explanation)
