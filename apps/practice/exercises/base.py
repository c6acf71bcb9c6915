from abc import ABC, abstractmethod
from datetime import datetime
from random import Random
from typing import Any, ClassVar, Literal

from django import forms
from django.http import QueryDict

from apps.memory.models import Card

from ..grading import Grade
from ..models import Attempt, Exercise, Session
from ..planning import Plan

Answer = QueryDict | dict[str, Any]


class TryAgain(Exception):
    """The answer is neither right nor wrong, so it is not kept. The message says why."""


class ExerciseType(ABC):
    """A way of asking. Its template holds the question and the controls of the answer form."""

    name: ClassVar[str]
    template: ClassVar[str]
    verdict_template: ClassVar[str | None] = "practice/_verdict.html"
    """None goes straight on to the next exercise."""
    form_class: ClassVar[type[forms.Form]]
    outlives_its_cards: ClassVar[bool] = False
    """Whether its answers are worth keeping once all the cards that they tested are destroyed."""
    marking: ClassVar[Literal["rating", "spelling", "choice"] | None] = None
    """How a device marks it from `right_answers`. With None, only the server can."""

    def applies_to(self, card: Card) -> bool:
        return True

    @abstractmethod
    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        """Everything needed to show and grade the question, as JSON."""

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return self.form_class(data)

    @abstractmethod
    def grade(self, attempt: Attempt) -> Grade:
        """Judges `attempt.response`, in the transaction that is about to save the attempt.

        What cannot be judged yet is ruled ungraded, and given to `settle_ungraded` later.
        """

    def right_answers(self, exercise: Exercise) -> list[str]:
        """Values of its form's field that `grade` is sure to call correct."""
        return []

    def as_it_reads_now(self, exercise: Exercise) -> dict[str, Any]:
        """The content to show beside a verdict, with any edit made to its card since."""
        content: dict[str, Any] = exercise.content
        return content

    def hint_was_shown(self, exercise: Exercise) -> bool:
        """Whether a hint is known to have been seen, whatever the answer says."""
        return False

    def answered(self, attempt: Attempt) -> None:  # noqa: B027
        """Called once, when the attempt has been saved: rows can now be linked to it."""

    def slow_seconds(self, exercise: Exercise) -> float:
        """A right answer that takes longer than this was a struggle."""
        return 30
