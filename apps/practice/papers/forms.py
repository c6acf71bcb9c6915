from typing import Any

from django import forms
from django.http import QueryDict

from ..exercises.choice import Choice
from ..exercises.typed import Typed
from ..matching import MAX_ANSWER_LENGTH
from ..models import Exercise
from .drawing import MAX_QUESTIONS

USUAL_QUESTIONS = 20


class PaperForm(forms.Form):
    count = forms.IntegerField(label="Questions", min_value=1, max_value=MAX_QUESTIONS)
    ways = forms.TypedChoiceField(
        label="Answered by",
        coerce=str.split,
        choices=[
            (f"{Typed.name} {Choice.name}", "Typing and multiple choice"),
            (Typed.name, "Typing"),
            (Choice.name, "Multiple choice"),
        ],
    )
    moves_cards = forms.BooleanField(
        label="Count my answers as reviews",
        required=False,
        initial=True,
        help_text="They move their cards when you hand it in. A question left blank moves none.",
    )

    def __init__(self, data: QueryDict | None = None, *, cards: int = USUAL_QUESTIONS) -> None:
        super().__init__(data, initial={"count": min(cards, USUAL_QUESTIONS)})


class AnswersForm(forms.Form):
    """A field for each question, named by its position, and beside it the draft that was `seen`."""

    def __init__(self, data: QueryDict, *, questions: list[Exercise]) -> None:
        super().__init__(data)
        for exercise in questions:
            self.fields[str(exercise.position)] = _field_for(exercise)

    @property
    def drafts(self) -> dict[int, str]:
        """What was changed on this page. One left open on another device must not undo the rest."""
        return {
            int(name): value
            for name, value in self.cleaned_data.items()
            if name in self.data and self.data[name] != self.data.get(f"seen-{name}")
        }

    @property
    def problem(self) -> str:
        return " ".join(f"Question {name}: {errors[0]}" for name, errors in self.errors.items())


def _field_for(exercise: Exercise) -> forms.Field:
    if exercise.type != Choice.name:
        return forms.CharField(max_length=MAX_ANSWER_LENGTH, required=False)
    choices: Any = [(index, index) for index in range(len(exercise.content["choices"]))]
    return forms.ChoiceField(choices=choices, required=False)
