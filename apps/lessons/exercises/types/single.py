"""The types that ask one thing about one tidbit. The template's validator decides how."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from random import Random

from django import forms

from apps.llm.operations import start_run
from apps.practice.exercises.base import Answer
from apps.practice.grading import Grade
from apps.practice.models import Attempt, Exercise, Method, Verdict

from ...models import Form
from ..config import Config
from ..forms import AnswerForm, index_field, order_form, text_form
from ..gaps import bare, occurrences, tokens
from ..jobs import DEFAULT_RUBRIC, GRADE_BY_RUBRIC, ShortAnswer
from ..marks import NO_ANSWER, Mark, right_if
from ..syllabus import Point
from ..wrong_choices import plausible
from .base import LONGEST_TYPED_ANSWER, Ask, Content, LessonType, mark_typed, part, shuffled

MOST_PIECES = 6
NEIGHBOURS = 12
SECONDS_TO_COMPOSE = 240


class Single(LessonType):
    template = "lessons/exercises/single.html"
    spots_mix_ups = True

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        if not ask.fits(point):
            return []
        if ask.template.validator == "choice" and not _distractors(ask, point):
            return []
        if ask.template.validator == "order" and len(set(_pieces(ask.answer(point)))) < 3:
            return []
        return [point]

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        [point] = points
        answer = ask.answer(point)
        content: Content = {"parts": [part(point, answer, accepted=_accepted(ask, point))]}
        if ask.template.validator == "choice":
            wrong = _distractors(ask, point)
            offered = [answer, *rng.sample(wrong, min(len(wrong), ask.config.choices - 1))]
            content["choices"] = [{"text": text} for text in rng.sample(offered, len(offered))]
        if ask.template.validator == "order":
            content["pieces"] = shuffled(_pieces(answer), rng)
        return content

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        content = exercise.content
        if content["validator"] == "choice":
            return AnswerForm(data, choice=index_field(len(content["choices"])))
        if content["validator"] == "order":
            return order_form(data, len(content["pieces"]))
        return text_form(data, shortest=Config(**content["config"]).minimum_length)

    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        response, [asked] = attempt.response, content["parts"]
        match content["validator"]:
            case "choice":
                given = content["choices"][response["choice"]]["text"]
                return [right_if(given == asked["answer"], given)]
            case "order":
                given = " ".join(content["pieces"][index] for index in response["order"])
                return [right_if(bare(given) == bare(asked["answer"]), given)]
            case "model":
                given = response["answer"]
                return [Mark(Verdict.UNGRADED, given) if given else NO_ANSWER]
        return [mark_typed(response["answer"], [asked["answer"], *asked["accepted"]], content)]

    def grade(self, attempt: Attempt) -> Grade:
        grade, content = super().grade(attempt), attempt.exercise.content
        if content["validator"] != "model" or not attempt.response.get("answer"):
            return grade
        [asked] = content["parts"]
        rubric = attempt.exercise.asked.item.rubric or content["config"].get("rubric")
        answer = ShortAnswer(
            question=f"{content['instruction']}\n{content['prompt']['text']}".strip(),
            reference=f"{asked['answer']}\n\n{asked['notes']}".strip(),
            rubric=rubric or DEFAULT_RUBRIC,
            answer=attempt.response["answer"],
        )
        owner = attempt.exercise.session.owner
        run = start_run(job=GRADE_BY_RUBRIC, data=answer, owner=owner, now=attempt.answered_at)
        return replace(grade, method=Method.MODEL, run=run)

    def slow_seconds(self, exercise: Exercise) -> float:
        composed = exercise.content["validator"] == "model"
        return SECONDS_TO_COMPOSE if composed else super().slow_seconds(exercise)


class TextRecall(Single):
    name = "text_recall"

    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        """A key sentence mentions its concept without defining it."""
        return [] if "key_sentence" in point.item.tag_list else super().group(ask, point, peers)


class ExplainBack(TextRecall):
    name = "explain_back"


class VocabMatch(Single):
    name = "vocab_match"


class FillBlank(Single):
    name = "fill_blank"


class LinePrompt(Single):
    name = "line_prompt"


class MeaningProbe(Single):
    name = "meaning_probe"
    comes_last = True

    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        content = super().question(ask, points, rng)
        if ask.answer(points[0]) in ask.prompt(points[0]):
            content |= {"secrets": [], "hides_cited": False, "answer_is_shown": True}
        return content


def _accepted(ask: Ask, point: Point) -> list[str]:
    item = point.item
    if ask.template.answer_field == "concept":
        return list(item.accepted_fronts)
    if ask.template.answer_field != "definition":
        return []
    # Nobody who is asked what a stoma is need begin "A stoma is".
    places = occurrences(item.front, item.back) if ask.config.self_grade else []
    rest = [item.back[end:] for start, end in places[:1] if start < len("The ") + 1]
    return [*item.accepted, *filter(bare, rest)]


def _pieces(answer: str) -> list[str]:
    words = answer.splitlines(keepends=True) if "\n" in answer else tokens(answer)
    size = ceil(len(words) / MOST_PIECES)
    return ["".join(words[at : at + size]).strip() for at in range(0, len(words), size)]


def _distractors(ask: Ask, point: Point) -> list[str]:
    listed = re.split(r"[,;\n、，]", ask.config.distractor_list)
    own = {"list": listed, "model": ask.model_distractors}.get(ask.config.distractors, [])
    if ask.template.answer_field == "concept":
        own = point.item.choices or own
    right = {"", *map(bare, (ask.answer(point), *_accepted(ask, point)))}

    def wrong(texts: Sequence[str]) -> list[str]:
        usable = (text.strip() for text in texts if len(text) <= LONGEST_TYPED_ANSWER)
        return list({bare(text): text for text in usable if bare(text) not in right}.values())

    near = ask.syllabus.near(point, NEIGHBOURS)
    prompt = ask.prompt(point)
    near = [each for each in near if ask.prompt(each) != prompt]
    if ask.template.answer_field == "concept" and ask.syllabus.lesson.form == Form.PROSE:
        near.sort(key=lambda each: abs(each.index - point.index))
        alike = plausible(point.item, [each.item for each in near], ask.syllabus.language)
        return wrong(own) or wrong(alike)[: ask.config.choices]
    return wrong(own) or wrong([ask.answer(each) for each in near])
