from collections.abc import Sequence
from itertools import chain
from random import Random

from django import forms

from apps.practice.exercises.base import Answer
from apps.practice.models import Attempt, Exercise

from ..forms import AnswerForm, index_field
from ..gaps import bare
from ..marks import NO_ANSWER, Mark, right_if
from ..syllabus import Point
from .base import Ask, Content, LessonType, part

FEWEST_LINKS, MOST_LINKS = 2, 4


class ConceptConnect(LessonType):
    """Links each tidbit to one that it depends on. In a poem that is the line before."""

    name = "concept_connect"
    template = "lessons/exercises/concept_connect.html"

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        met = set(peers)
        by_target: dict[str, Point] = {}
        for each in chain([point], peers):
            target = _known_target(ask, each, met)
            labels = {bare(_label(ask, other)) for other in by_target.values()}
            if target and ask.fits(each):
                if bare(_label(ask, each)) not in labels:
                    by_target.setdefault(bare(target), each)
            elif each == point:
                return []
            if len(by_target) == MOST_LINKS:
                break
        return list(by_target.values()) if len(by_target) >= FEWEST_LINKS else []

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        parts = []
        for point in rng.sample(points, len(points)):
            first, *others = _targets(ask, point)
            parts.append(part(point, first, prompt=_label(ask, point), accepted=others))
        content: Content = {
            "parts": parts,
            "targets": rng.sample([each["answer"] for each in parts], len(parts)),
            "prompt": {"text": "", "language": ask.syllabus.language},
            "secrets": [each["answer"] for each in parts],
        }
        if ask.syllabus.is_poem:
            content["instruction"] = "Link each line to the one that comes before it"
        return content

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        count = len(exercise.content["parts"])
        links = {f"link_{index}": index_field(count, required=False) for index in range(count)}
        return AnswerForm(data, **links)

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        marks = []
        for index, asked in enumerate(content["parts"]):
            link = attempt.response[f"link_{index}"]
            given = "" if link is None else content["targets"][link]
            right = given in (asked["answer"], *asked["accepted"])
            marks.append(right_if(right, given) if given else NO_ANSWER)
        return marks


def _known_target(ask: Ask, point: Point, met: set[Point]) -> str:
    """What it is to be linked to, if the learner has met the tidbit that it depends on."""
    needed = ask.syllabus.prerequisites(point)
    return _targets(ask, point)[0] if needed and needed[0] in met else ""


def _targets(ask: Ask, point: Point) -> list[str]:
    """An idea also builds on what its prerequisites build on.

    A line follows only one other, which is not its prerequisite if that one was dropped.
    """
    if ask.syllabus.is_poem:
        return [ask.syllabus.lines[point.index - 1]]
    direct = ask.syllabus.prerequisites(point)
    indirect = (each for needed in direct for each in ask.syllabus.prerequisites(needed))
    return [ask.answer(each) for each in (*direct, *indirect)]


def _label(ask: Ask, point: Point) -> str:
    """A line's concept is only its key word, so a poem shows the lines themselves."""
    return point.item.back if ask.syllabus.is_poem else ask.prompt(point)
