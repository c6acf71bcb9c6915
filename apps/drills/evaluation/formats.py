"""The kinds of labelled line that `mnemo evaluate_judge` reads, and the cases in each."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, TypeAdapter

from apps.accounts.languages import language_name
from apps.lessons.exercises.jobs import ShortAnswer
from apps.practice.matching import MAX_ANSWER_LENGTH
from apps.practice.models import Verdict

from ..marking import Submission

Text = Annotated[str, StringConstraints(min_length=1, max_length=MAX_ANSWER_LENGTH)]
Texts = Annotated[list[Text], Field(min_length=1, max_length=100)]
Label = Annotated[
    Literal["correct", "incorrect", "contradictory"],
    BeforeValidator(lambda label: str(label).strip().lower()),
]

RIGHT = frozenset({Verdict.CORRECT})
FAULTY = frozenset({Verdict.CLOSE, Verdict.WRONG})
MISSPELT = frozenset({Verdict.CLOSE})


@dataclass(frozen=True)
class Case:
    question: Submission | ShortAnswer
    fair_verdicts: frozenset[Verdict]
    language: str = ""


@dataclass(frozen=True)
class Result:
    case: Case
    verdict: Verdict
    failure: str = ""

    @property
    def is_false_accept(self) -> bool:
        return self._is_unfair and self.verdict == Verdict.CORRECT

    @property
    def is_false_reject(self) -> bool:
        return self._is_unfair and self.verdict != Verdict.CORRECT

    @property
    def _is_unfair(self) -> bool:
        return not self.failure and self.verdict not in self.case.fair_verdicts


class Line(BaseModel, ABC):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    language: str = ""

    @abstractmethod
    def cases(self) -> list[Case]: ...

    def _submission(self, answer: str, references: list[str], source: str = "") -> Submission:
        return Submission(
            source=source,
            references=references,
            answer=answer,
            answer_language=language_name(self.language),
            note_language="English",
        )


class Translations(Line):
    """The first translation is the key, and each further one must pass."""

    source: Text
    accepted: Texts

    def cases(self) -> list[Case]:
        key, *others = self.accepted
        return [
            Case(self._submission(other, [key], self.source), RIGHT, self.language)
            for other in others
        ]


class LearnerSentence(Line):
    learner: Text
    corrections: Texts
    has_error: bool

    def cases(self) -> list[Case]:
        submission = self._submission(self.learner, self.corrections)
        return [Case(submission, FAULTY if self.has_error else RIGHT, self.language)]


class Misspelling(Line):
    typed: Text
    intended: Text

    def cases(self) -> list[Case]:
        return [Case(self._submission(self.typed, [self.intended]), MISSPELT, self.language)]


class LabelledAnswer(Line):
    """Not a translation: it goes to the lesson grader."""

    question: Text
    reference: Text
    answer: Text
    label: Label

    def cases(self) -> list[Case]:
        asked = ShortAnswer(question=self.question, reference=self.reference, answer=self.answer)
        return [Case(asked, RIGHT if self.label == "correct" else FAULTY)]


FORMATS: list[type[Line]] = [Translations, LearnerSentence, Misspelling, LabelledAnswer]


def parse_line(text: str) -> Line:
    """Read as the format with which it shares most keys, so that a missing one can be named."""
    fields = TypeAdapter(dict[str, Any]).validate_json(text)
    nearest = max(FORMATS, key=lambda each: len(fields.keys() & each.model_fields.keys()))
    return nearest.model_validate(fields)
