from datetime import datetime
from random import Random
from typing import Any

from django import forms

from apps.content.models import Direction
from apps.memory.models import Card
from apps.memory.sides import Sides, sides_of

from ..grading import Grade, Ruling
from ..matching import AnswerKey, Outcome, check
from ..models import Attempt, Exercise, Method, Session, Verdict
from ..planning import Plan
from .base import Answer, ExerciseType
from .questions import frozen_sides

CHOICES = 4
NEIGHBOURS = 12
LONGEST_CHOICE = 300


class ChoiceForm(forms.Form):
    def __init__(self, data: Answer | None, *, count: int) -> None:
        super().__init__(data)
        self.fields["choice"] = forms.IntegerField(min_value=0, max_value=count - 1)


def distractors(card: Card) -> list[dict[str, str]]:
    """The item's own wrong answers, or those of cards near it in a deck that it shares."""
    if card.item.choices and card.variant == Direction.FORWARD:
        right = {text.casefold() for text in (card.item.back, *card.item.accepted)}
        return [{"text": text} for text in card.item.choices if text.casefold() not in right]
    siblings = Card.objects.filter(variant=card.variant).exclude(pk=card.pk).select_related("item")
    near: list[Card] = []
    # One deck at a time and by position, an index gives them in order and the search stops early.
    for deck, position in card.item.entries.order_by("id").values_list("deck", "position"):
        after = siblings.filter(item__entries__deck=deck, item__entries__position__gte=position)
        before = siblings.filter(item__entries__deck=deck, item__entries__position__lt=position)
        near += after.order_by("item__entries__position")[:NEIGHBOURS]
        near += before.order_by("-item__entries__position")[:NEIGHBOURS]
        if len(near) >= NEIGHBOURS:
            break
    own = sides_of(card)
    by_answer = {}
    for sibling in near:
        other = sides_of(sibling)
        if _can_stand_beside(own, other):
            by_answer[other.answer.text.casefold()] = _choice(sibling, other)
    return list(by_answer.values())


def _choice(card: Card, sides: Sides) -> dict[str, str]:
    return {"text": sides.answer.text, "prompt": sides.prompt.text, "item": str(card.item.uuid)}


def _can_stand_beside(own: Sides, other: Sides) -> bool:
    answers = AnswerKey(own.answer.text, own.accepted, language=own.answer.language)
    prompts = AnswerKey(own.prompt.text, language=own.prompt.language)
    return (
        0 < len(other.answer.text) <= LONGEST_CHOICE
        and check(other.answer.text, answers).outcome != Outcome.CORRECT
        and check(other.prompt.text[:LONGEST_CHOICE], prompts).outcome != Outcome.CORRECT
    )


class Choice(ExerciseType):
    """Options: `wrong`, those of its distractors that it may offer."""

    name = "choice"
    template = "practice/exercises/choice.html"
    marking = "choice"

    def applies_to(self, card: Card) -> bool:
        return 0 < len(sides_of(card).answer.text) <= LONGEST_CHOICE and bool(distractors(card))

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        wrong = plan.options.get("wrong") or distractors(plan.card)
        choices = [_choice(plan.card, sides_of(plan.card))]
        choices += rng.sample(wrong, min(len(wrong), CHOICES - 1))
        rng.shuffle(choices)
        return frozen_sides(plan.card) | {"choices": choices}

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return ChoiceForm(data, count=len(exercise.content["choices"]))

    def right_answers(self, exercise: Exercise) -> list[str]:
        choices, item = exercise.content["choices"], exercise.content["item"]
        return [str(index) for index, each in enumerate(choices) if each.get("item") == item]

    def grade(self, attempt: Attempt) -> Grade:
        exercise = attempt.exercise
        chosen = exercise.content["choices"][attempt.response["choice"]]
        if "item" not in chosen:
            ruling = Ruling(exercise.asked_id, Verdict.WRONG)
        elif chosen["item"] == exercise.content["item"]:
            ruling = Ruling(exercise.asked_id, Verdict.CORRECT)
        else:
            other = exercise.session.owner.items.filter(uuid=chosen["item"]).first()
            reason = f"that is the answer to “{chosen['prompt']}”"
            other_id = other.pk if other else None
            ruling = Ruling(exercise.asked_id, Verdict.WRONG, reason, mistaken_for_id=other_id)
        return Grade([ruling], Method.CHECKER, feedback={"given": chosen["text"]})
