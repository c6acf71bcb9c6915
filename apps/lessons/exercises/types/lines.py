"""The types that ask for several lines at once, and mark each."""

from collections.abc import Sequence
from random import Random

from django import forms

from apps.practice.exercises.base import Answer
from apps.practice.models import Attempt, Exercise, Method

from ..cues import shown_lines
from ..forms import AnswerForm, indexes_field, order_form, text_form
from ..gaps import bare, tokens
from ..marks import Mark, in_order, likeness, right_if, split_into_lines
from ..syllabus import Point
from .base import Ask, Content, LessonType, mark_typed, part, shuffled

MOST_WORDS_TYPED = 150
MOST_LINES_RECITED = 150


class Lines(LessonType):
    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        return ask.syllabus.passage(point).points if ask.fits(point) else []

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        parts = [part(point, point.item.back) for point in points]
        return {"parts": parts, "cues": ask.syllabus.cues(points), "is_term": False}


class StanzaReconstruct(Lines):
    name = "stanza_reconstruct"
    template = "lessons/exercises/single.html"

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        points = super().group(ask, point, peers)
        return points if len({bare(each.item.back) for each in points}) > 1 else []

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        pieces = shuffled([point.item.back for point in points], rng)
        return super().question(ask, points, rng) | {"pieces": pieces}

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return order_form(data, len(exercise.content["pieces"]))

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        given = [content["pieces"][index] for index in attempt.response["order"]]
        kept = in_order(given, [asked["answer"] for asked in content["parts"]])
        return [right_if(is_kept, reason="out of place") for is_kept in kept]


class ColdOpen(Lines):
    name = "cold_open"
    template = "lessons/exercises/single.html"

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        points = super().group(ask, point, peers)
        words = sum(len(tokens(each.item.back)) for each in points)
        return points if words <= MOST_WORDS_TYPED else []

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return text_form(data)

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        """The learner may type the cues too, or leave them out."""
        answer, lines = attempt.response["answer"], list(shown_lines(content))
        asked = [line.text for line in lines if line.part]
        readings = [split_into_lines(answer, asked)]
        if len(lines) > len(asked):
            typed = split_into_lines(answer, [line.text for line in lines])
            readings.append([given for given, line in zip(typed, lines, strict=True) if line.part])
        answers = [[line] for line in asked]
        # A cue that repeats an asked line could take the credit for it.
        best = max(readings, key=lambda typed: sum(map(likeness, typed, answers)))
        return [mark_typed(given, [line], content) for given, line in zip(best, asked, strict=True)]


class Recite(Lines):
    name = "recite"
    template = "lessons/exercises/recite.html"
    method = Method.SELF

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        is_short = len(ask.syllabus.lines) <= MOST_LINES_RECITED
        return ask.syllabus.points if ask.fits(point) and is_short else []

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        parts = [part(point, point.item.back) | {"stanza": point.stanza} for point in points]
        cues = ask.syllabus.cues(points, range(len(ask.syllabus.lines)))
        return {"parts": parts, "cues": cues, "is_term": False}

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return AnswerForm(data, missed=indexes_field(len(exercise.content["parts"])))

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        missed = attempt.response["missed"]
        return [right_if(index not in missed) for index in range(len(content["parts"]))]
