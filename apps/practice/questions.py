"""An exercise as the card player takes it: rendered, with what a device needs to mark it."""

from typing import Any

from django.template.loader import render_to_string

from apps.content.markup import MEDIA_ADDRESS
from apps.memory.models import Card

from .batches import ticket_of
from .models import Exercise
from .registry import exercise_types


def question_of(exercise: Exercise) -> dict[str, Any]:
    """The `Question` of static/js/study/types.d.ts."""
    exercise_type, card = exercise_types()[exercise.type], exercise.asked
    context = {
        "user": exercise.session.owner,
        "exercise": exercise,
        "content": exercise.content,
        "question_template": exercise_type.template,
        "form": exercise_type.form(exercise) if exercise_type.marking == "spelling" else None,
        "has_verdict": exercise_type.verdict_template is not None,
    }
    html = render_to_string("practice/cards/_question.html", context)
    return {
        "card": card.pk,
        "cardId": str(card.uuid),
        "itemId": exercise.content.get("item", ""),
        "label": exercise.content["prompt"]["text"][:80],
        "isNew": card.status == Card.Status.NEW,
        "flag": card.flag,
        "ticket": ticket_of(exercise),
        "html": html,
        "marking": exercise_type.marking,
        "right": exercise_type.right_answers(exercise),
        "expected": exercise.content["answer"]["text"],
        "language": exercise.content["answer"]["language"],
        "media": sorted({found[0] for found in MEDIA_ADDRESS.finditer(html)}),
    }
