from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone

from apps.practice.figures import Figures
from apps.practice.models import Attempt, Judgement, Method, Verdict

from ..exercises.cues import ShownLine, shown_lines
from ..exercises.state import state_of
from ..study.summary import session_figures

register = template.Library()
register.filter(session_figures)
register.filter(shown_lines)
register.simple_tag(state_of, name="exercise_state")


@dataclass(frozen=True)
class MarkedPart:
    part: dict[str, Any]
    judgement: Judgement
    feedback: dict[str, Any]

    @property
    def is_plainly_right(self) -> bool:
        judgement = self.judgement
        return judgement.verdict == Verdict.CORRECT and judgement.method != Method.OVERTURNED


@register.filter
def marked_parts(attempt: Attempt) -> list[MarkedPart]:
    judgements = {str(each.card.uuid): each for each in attempt.standing_judgements}
    feedback = attempt.feedback.get("parts", {})
    return [
        MarkedPart(part, judgements[part["card"]], feedback.get(part["card"], {}))
        for part in attempt.exercise.content["parts"]
        if part["card"] in judgements
    ]


@register.filter
def marked_lines(attempt: Attempt) -> list[tuple[ShownLine, MarkedPart | None]]:
    """Its marked parts, with the cues between them."""
    marked = {each.part["card"]: each for each in marked_parts(attempt)}
    lines = shown_lines(attempt.exercise.content)
    return [(line, marked.get(line.part["card"]) if line.part else None) for line in lines]


@register.simple_tag
def figures_of(parts: list[MarkedPart]) -> Figures:
    return Figures.of(each.judgement.verdict for each in parts)


@register.filter
def seconds_since(moment: datetime) -> int:
    return max(0, int((timezone.now() - moment).total_seconds()))
