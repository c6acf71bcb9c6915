from collections.abc import Sequence
from random import Random

from django import forms

from apps.lessons.reading.key_words import carries_meaning, key_words
from apps.material.spans import Span
from apps.practice.exercises.base import Answer
from apps.practice.grading import overall_verdict
from apps.practice.models import Attempt, Exercise, Verdict

from ..forms import boxes_form
from ..gaps import bare, tokens
from ..marks import Mark
from ..syllabus import Point
from .base import Ask, Content, LessonType, mark_typed


class WordFill(LessonType):
    name = "word_fill"
    template = "lessons/exercises/word_fill.html"

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        return [point] if ask.fits(point) and _candidates(ask, point) else []

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        [point] = points
        text = ask.answer(point)
        count = min(ask.config.blanks, len(tokens(text)) // 2)
        best = _candidates(ask, point)[: count + 1]  # One spare, so that it varies.
        words = sorted(rng.sample(best, min(count, len(best))), key=lambda word: word.start)
        ends = [0, *(word.end for word in words)]
        return {
            "blanks": [
                {"before": text[end : word.start], "word": word.text}
                for end, word in zip(ends, words, strict=False)
            ],
            "rest": text[ends[-1] :],
            "is_term": True,
            "secrets": [word.text for word in words],
        }

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return boxes_form(data, len(exercise.content["blanks"]))

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        words = [blank["word"] for blank in content["blanks"]]
        marks = [
            mark_typed(attempt.response[f"answer_{index}"], [word], content)
            for index, word in enumerate(words)
        ]
        missed = [w for w, m in zip(words, marks, strict=True) if m.verdict != Verdict.CORRECT]
        verdict = overall_verdict([mark.verdict for mark in marks])
        given = ", ".join(mark.given for mark in marks if mark.given)
        return [Mark(verdict, given, f"look again at “{'”, “'.join(missed)}”" if missed else "")]


def _candidates(ask: Ask, point: Point) -> list[Span]:
    """The words worth blanking, the best first. None is given away by the prompt."""
    text, syllabus = ask.answer(point), ask.syllabus
    if len(tokens(text)) < 2:
        return []
    shown = {bare(token) for token in tokens(ask.prompt(point))}
    return [
        word
        for word in key_words(text, "\n".join(syllabus.lines), ask.config.words)
        if carries_meaning(word.text, syllabus.language or "en") and bare(word.text) not in shown
    ]
