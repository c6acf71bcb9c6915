"""The exercise types that show a treatment's steps. Each takes the option `content` as it is."""

from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Any

from django import forms

from apps.content.fields import TextField
from apps.memory.models import Card
from apps.practice.exercises.base import Answer, ExerciseType
from apps.practice.exercises.choice import ChoiceForm
from apps.practice.exercises.flashcard import TWO_BUTTONS, Flashcard
from apps.practice.exercises.typed import Typed
from apps.practice.grading import Grade, Ruling
from apps.practice.models import Attempt, Exercise, Method, Session, Verdict
from apps.practice.planning import Plan

from .operations.hooks import add_hook

MAX_HOOK_LENGTH = 300
VERDICT_TEMPLATE = "remediation/exercises/verdict.html"


class TreatmentStep(ExerciseType):
    def applies_to(self, card: Card) -> bool:
        return False  # A card is not enough: a treatment brings the content.

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        content: dict[str, Any] = plan.options["content"]
        if not content.get("with_hook"):
            return content
        written = Attempt.objects.filter(exercise__session=session, exercise__type=Hook.name)
        return content | {"hook": next((each.response.get("hook") for each in written), "")}


class Note(TreatmentStep):
    name = "repair_note"
    template = "remediation/exercises/note.html"
    verdict_template = None
    form_class = forms.Form

    def grade(self, attempt: Attempt) -> Grade:
        return Grade([Ruling(attempt.exercise.asked_id, Verdict.NOT_TESTED)], Method.SELF)


class HookForm(forms.Form):
    hook = TextField(max_length=MAX_HOOK_LENGTH, required=False)


class Hook(Note):
    name = "repair_hook"
    template = "remediation/exercises/hook.html"
    form_class = HookForm

    def answered(self, attempt: Attempt) -> None:
        add_hook(item=attempt.exercise.asked.item, hook=attempt.response.get("hook", ""))


class Pick(TreatmentStep):
    name = "repair_pick"
    template = "remediation/exercises/pick.html"
    verdict_template = VERDICT_TEMPLATE
    marking = "choice"

    def right_answers(self, exercise: Exercise) -> list[str]:
        choices, answer = exercise.content["choices"], exercise.content["answer"]["text"]
        return [str(index) for index, each in enumerate(choices) if each["text"] == answer]

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return ChoiceForm(data, count=len(exercise.content["choices"]))

    def grade(self, attempt: Attempt) -> Grade:
        content = attempt.exercise.content
        chosen = content["choices"][attempt.response["choice"]]["text"]
        verdict = Verdict.CORRECT if chosen == content["answer"]["text"] else Verdict.WRONG
        ruling = Ruling(attempt.exercise.asked_id, verdict)
        return Grade([ruling], Method.CHECKER, feedback={"given": chosen})


class Recall(TreatmentStep, Typed):
    name = "repair_recall"
    template = "remediation/exercises/recall.html"
    verdict_template = VERDICT_TEMPLATE

    def grade(self, attempt: Attempt) -> Grade:
        grade = super().grade(attempt)
        [ruling] = grade.rulings
        if ruling.verdict == Verdict.WRONG and attempt.timed_out:
            return replace(grade, rulings=[replace(ruling, reason="out of time")])
        could_be_right = attempt.exercise.content["free"] and attempt.response["answer"]
        if ruling.verdict != Verdict.CORRECT and could_be_right:
            undecided = Ruling(ruling.card_id, Verdict.UNGRADED, "is yours right too?")
            return replace(grade, rulings=[undecided], method=Method.SELF)
        return grade


class Reveal(TreatmentStep, Flashcard):
    name = "repair_reveal"
    template = "remediation/exercises/reveal.html"

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        buttons = [{"rating": rating, "label": label} for rating, label in TWO_BUTTONS.items()]
        return super().build(plan, session, now, rng) | {"buttons": buttons}


TYPES = [Note(), Hook(), Pick(), Recall(), Reveal()]
