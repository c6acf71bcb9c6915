from collections.abc import Sequence
from random import Random

from django import forms

from apps.practice.exercises.base import Answer
from apps.practice.models import Attempt, Exercise, Verdict

from ..forms import boxes_form
from ..gaps import bare, occurrences
from ..marks import Mark
from ..syllabus import Point
from .base import Ask, Content, LessonType, mark_typed, part

ROUND = 5
LONGEST_PROMPT = 240
LONGEST_ANSWER = 40
MIN_PLURAL_LENGTH = 4
OUT_OF_TIME = Mark(Verdict.WRONG, reason="time ran out")


class Quickfire(LessonType):
    """An expired timer sends the form with `timed_out`, which the attempt keeps."""

    name = "quickfire"
    template = "lessons/exercises/quickfire.html"
    spots_mix_ups = True

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        if not _is_quick(ask, point):
            return []
        chosen = [point]
        for each in peers:
            if _is_quick(ask, each) and not any(_clash(ask, each, other) for other in chosen):
                chosen.append(each)
            if len(chosen) == ROUND:
                return chosen
        return []

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        parts = [
            part(
                point,
                ask.answer(point),
                prompt=ask.prompt(point),
                accepted=_accepted(ask, point),
            )
            for point in rng.sample(points, len(points))
        ]
        timing = {"time_limit": ask.config.time_limit, "pass_mark": ask.config.pass_mark}
        prompt = {"text": "", "language": ask.syllabus.language}
        return {"parts": parts, "prompt": prompt, **timing}

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        return boxes_form(data, len(exercise.content["parts"]))

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        marks = []
        for index, asked in enumerate(content["parts"]):
            given = attempt.response[f"answer_{index}"]
            mark = mark_typed(given, [asked["answer"], *asked["accepted"]], content)
            marks.append(OUT_OF_TIME if attempt.timed_out and not given else mark)
        return marks

    def slow_seconds(self, exercise: Exercise) -> float:
        """Whatever beats the clock is quick enough."""
        return float("inf")


def _accepted(ask: Ask, point: Point) -> Sequence[str]:
    return point.item.accepted_fronts if ask.template.answer_field == "concept" else ()


def _clash(ask: Ask, one: Point, other: Point) -> bool:
    """All the prompts of a round are on screen together."""
    is_same = bare(ask.answer(one)) == bare(ask.answer(other))
    return is_same or _gives_away(ask, one, other) or _gives_away(ask, other, one)


def _gives_away(ask: Ask, shown: Point, asked: Point) -> bool:
    prompt, answers = ask.prompt(shown), [ask.answer(asked), *_accepted(ask, asked)]
    singulars = [answer.removesuffix("s") for answer in answers if len(answer) >= MIN_PLURAL_LENGTH]
    return any(occurrences(answer, prompt) for answer in {*answers, *singulars})


def _is_quick(ask: Ask, point: Point) -> bool:
    short = len(ask.prompt(point)) <= LONGEST_PROMPT and len(ask.answer(point)) <= LONGEST_ANSWER
    return short and ask.fits(point)
