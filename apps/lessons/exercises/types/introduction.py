from collections.abc import Sequence
from datetime import datetime
from random import Random

from django import forms

from apps.memory.models import Card
from apps.practice.exercises.base import ExerciseType
from apps.practice.grading import Grade, Ruling
from apps.practice.models import Attempt, Method, Session, Verdict
from apps.practice.planning import Plan

from ..passages import excerpts_for
from ..syllabus import Point, Syllabus
from .base import Content, part


class Introduction(ExerciseType):
    """Shows tidbits for the first time. Its judgements test nothing, but record that it did."""

    name = "introduction"
    template = "lessons/exercises/introduction.html"
    verdict_template = None
    form_class = forms.Form

    @classmethod
    def plan(cls, syllabus: Syllabus, points: Sequence[Point]) -> Plan:
        return Plan(cls.name, points[0].card, {"syllabus": syllabus, "points": points})

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> Content:
        syllabus, points = plan.options["syllabus"], plan.options["points"]
        return {
            "title": syllabus.title,
            "place": syllabus.passage(points[0]).place if syllabus.is_poem else "",
            "language": syllabus.language,
            "parts": [part(point, point.item.back, prompt=point.item.front) for point in points],
            "cues": syllabus.cues(points),
            "passages": [excerpt.shown() for excerpt in excerpts_for(points)],
        }

    def grade(self, attempt: Attempt) -> Grade:
        keys = [each["card"] for each in attempt.exercise.content["parts"]]
        cards = Card.with_bin.filter(owner=attempt.exercise.session.owner_id, uuid__in=keys)
        return Grade([Ruling(card.pk, Verdict.NOT_TESTED, "shown") for card in cards], Method.SELF)
