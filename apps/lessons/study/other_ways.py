"""Asking about a tidbit from outside its lesson's sessions."""

from apps.memory.models import Card
from apps.practice.planning import Plan

from ..exercises.catalogue import templates_for
from ..exercises.syllabus import Syllabus
from ..exercises.types import LESSON_TYPES
from ..exercises.types.base import Ask
from ..models import Lesson

# Recall proves more than recognition, and a checked answer more than a self-graded one.
PREFERRED = ("line_prompt", "fill_blank", "word_fill", "vocab_match", "text_recall")


def another_way_to_ask(card: Card, *, unlike: str) -> Plan | None:
    """A plan that tests this tidbit alone, with no model or hint, by a type other than `unlike`.

    Any planner may return it. There is none for a card that is not a tidbit's, that may not be
    served, or that no other type can ask.
    """
    lesson = Lesson.objects.filter(deck__entries__item=card.item_id).first()
    if lesson is None:
        return None
    syllabus = Syllabus(lesson)
    key = str(card.uuid)
    point = syllabus.by_key([key]).get(key)
    templates = [
        template
        for template in templates_for(lesson.form).values()
        if template.type in PREFERRED and template.type != unlike and not template.ai_required
    ]
    for template in sorted(templates, key=lambda template: PREFERRED.index(template.type)):
        ask = Ask(template, template.config(lesson.options.get(template.template_id, {})), syllabus)
        if point and LESSON_TYPES[template.type].group(ask, point, []):
            return ask.plan([point])
    return None
