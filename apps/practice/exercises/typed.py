from dataclasses import asdict
from datetime import datetime
from random import Random
from typing import Any

from django import forms

from apps.memory.models import Card
from apps.memory.sides import sides_of

from ..checking import answer_key, check_answer
from ..grading import Grade, Ruling
from ..matching import MAX_ANSWER_LENGTH, Outcome, Strictness, diff, right_spellings
from ..models import Attempt, Exercise, Method, Session, Verdict
from ..planning import Plan
from .base import ExerciseType, TryAgain
from .questions import frozen_sides, thawed_sides

LONGEST_TYPED_ANSWER = 200


class TypedForm(forms.Form):
    """An empty answer means "I don't know"."""

    answer = forms.CharField(max_length=MAX_ANSWER_LENGTH, required=False)
    give_up = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        gave_up = self.cleaned_data.get("give_up")
        return {"answer": "" if gave_up else self.cleaned_data.get("answer", "")}


class Typed(ExerciseType):
    """Options: `deck`, whose strictness applies.

    Marked `one_try`, it takes another card's word for the same thing, and does not ask again.
    """

    name = "typed"
    template = "practice/exercises/typed.html"
    form_class = TypedForm
    marking = "spelling"

    def applies_to(self, card: Card) -> bool:
        return 0 < len(sides_of(card).answer.text) <= LONGEST_TYPED_ANSWER

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        deck = plan.options.get("deck")
        strictness = Strictness(deck.strict_accents, deck.strict_typos) if deck else Strictness()
        return frozen_sides(plan.card) | {"strictness": asdict(strictness)}

    def right_answers(self, exercise: Exercise) -> list[str]:
        key = answer_key(thawed_sides(exercise.content))
        return right_spellings(key, Strictness(**exercise.content["strictness"]))

    def as_it_reads_now(self, exercise: Exercise) -> dict[str, Any]:
        content = super().as_it_reads_now(exercise)
        is_own_card = exercise.type == Typed.name and exercise.card is not None
        return content | frozen_sides(exercise.asked) if is_own_card else content

    def grade(self, attempt: Attempt) -> Grade:
        exercise, typed = attempt.exercise, attempt.response["answer"]
        if not typed:
            return Grade([Ruling(exercise.asked_id, Verdict.WRONG, "no answer")], Method.CHECKER)
        result, other_item_id = check_answer(
            typed,
            card=exercise.asked,
            sides=thawed_sides(exercise.content),
            strictness=Strictness(**exercise.content["strictness"]),
        )
        if result.outcome == Outcome.ALSO_RIGHT and exercise.content.get("one_try"):
            ruling = Ruling(exercise.asked_id, Verdict.CORRECT, "also right")
            return Grade([ruling], Method.CHECKER, feedback={"given": typed})
        if result.outcome == Outcome.ALSO_RIGHT:
            raise TryAgain(result.reason)
        verdict = Verdict(result.outcome)
        pieces = [] if verdict == Verdict.CORRECT else diff(typed, result.nearest)
        return Grade(
            [Ruling(exercise.asked_id, verdict, result.reason, mistaken_for_id=other_item_id)],
            Method.CHECKER,
            feedback={"given": typed, "diff": [asdict(piece) for piece in pieces]},
        )
