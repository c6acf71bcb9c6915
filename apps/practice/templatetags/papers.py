from string import ascii_uppercase
from typing import Any

from django import template

from apps.accounts.models import Learner

from ..matching import MAX_ANSWER_LENGTH
from ..models import Exercise
from ..papers.forms import PaperForm
from ..papers.queries import latest_papers
from ..registry import exercise_types

register = template.Library()


@register.simple_tag
def paper_form(cards: int) -> PaperForm:
    return PaperForm(cards=cards)


@register.inclusion_tag("practice/papers/_latest.html")
def latest_tests(learner: Learner) -> dict[str, Any]:
    return {"papers": latest_papers(learner)}


@register.simple_tag
def max_answer_length() -> int:
    return MAX_ANSWER_LENGTH


@register.filter
def right_letter(exercise: Exercise) -> str:
    """Of the right option, in a multiple-choice question."""
    [index, *_] = exercise_types()[exercise.type].right_answers(exercise)
    return ascii_uppercase[int(index)]
