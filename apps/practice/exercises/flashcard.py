from datetime import datetime
from random import Random
from typing import Any

from django import forms

from apps.content.wording import wait_in_words
from apps.memory.models import Card
from apps.memory.queries import days_until_due
from apps.memory.schedulers import Rating

from ..grading import Grade, Ruling
from ..models import Attempt, Exercise, Method, Session, Verdict
from ..planning import Plan
from .base import ExerciseType
from .questions import frozen_sides

TWO_BUTTONS = {Rating.AGAIN: "Unknown", Rating.GOOD: "Known"}
FOUR_BUTTONS = {rating: rating.name.title() for rating in Rating}


class RatingForm(forms.Form):
    rating = forms.IntegerField(min_value=min(Rating), max_value=max(Rating))


def _returns(card: Card, rating: Rating, session: Session, now: datetime) -> str:
    if not session.moves_cards:
        return ""
    days = days_until_due(card, rating, session.owner, now)
    return "mastered" if days is None else wait_in_words(days)


class Flashcard(ExerciseType):
    """Options: `four_buttons`, which counts where the scheduler tells the four apart."""

    name = "flashcard"
    template = "practice/exercises/flashcard.html"
    verdict_template = None
    form_class = RatingForm
    marking = "rating"

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        four = plan.options.get("four_buttons") and plan.card.policy.scheduler.weighs_effort
        buttons = [
            {"rating": rating, "label": label, "returns": _returns(plan.card, rating, session, now)}
            for rating, label in (FOUR_BUTTONS if four else TWO_BUTTONS).items()
        ]
        return frozen_sides(plan.card) | {"buttons": buttons}

    def right_answers(self, exercise: Exercise) -> list[str]:
        return [str(int(rating)) for rating in Rating if rating != Rating.AGAIN]

    def grade(self, attempt: Attempt) -> Grade:
        rating = Rating(attempt.response["rating"])
        verdict = Verdict.WRONG if rating == Rating.AGAIN else Verdict.CORRECT
        if attempt.hint_used:
            rating = min(rating, Rating.HARD)
        return Grade([Ruling(attempt.exercise.asked_id, verdict, rating=rating)], Method.SELF)
