"""One card's two sides."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from apps.content.faces import MEDIA_WORDS, Face
from apps.content.limits import MAX_TEXT_LENGTH

from ..note_types import Template
from . import occlusion
from .errors import RenderError
from .formatting import FindMedia, Shown, shown
from .styles import Rules
from .templates import Filling

ANSWER_RULE = re.compile(r"""<hr\b[^<>]{0,200}?\bid=["']?answer\b[^<>]{0,200}>""", re.IGNORECASE)
QUESTION_AGAIN = "\x1f"
"""Stands for `{{FrontSide}}`. It separates fields, so none holds it."""


@dataclass(frozen=True, slots=True)
class Sides:
    question: Shown
    answer: Shown
    back: str
    """The answer as text, less any repeat of the question."""
    expected: str | None = None
    """What must be typed, where that is less than the whole back."""
    replaces_question: bool = False
    typed: bool = False

    @property
    def is_plain(self) -> bool:
        is_special = self.replaces_question or self.typed or self.expected is not None
        return self.question.is_plain and self.answer.is_plain and not is_special

    @property
    def prompt(self) -> str:
        """A question with no text is named by what it has instead."""
        marks = [MEDIA_WORDS[kind] for kind in dict.fromkeys(self.question.media)]
        return self.question.text or " ".join(marks) or "[blank]"

    @property
    def face(self) -> Face:
        face = Face(
            prompt=self.prompt[:MAX_TEXT_LENGTH],
            answer=(self.back if self.expected is None else self.expected)[:MAX_TEXT_LENGTH],
            prompt_html=self.question.html,
            answer_html=self.answer.html,
        )
        if self.replaces_question:
            face["replaces_prompt"] = True
        if self.typed:
            face["typed"] = True
        return face


def sides_from(
    template: Template, values: Mapping[str, str], number: int, rules: Rules, find: FindMedia
) -> Sides:
    show = partial(shown, rules=rules, find=find)
    asking = Filling(values, number, is_answer=False)
    front = asking.fill(template.question).replace(QUESTION_AGAIN, "")
    whole = Filling(values, number, is_answer=True).fill(template.answer)
    if asking.gaps and asking.gaps[0].startswith(occlusion.PREFIX):
        masks = next((value for value in values.values() if occlusion.PREFIX in value), "")
        question = show(occlusion.with_masks(front, masks, number, is_answer=False))
        answer = show(occlusion.with_masks(whole, masks, number, is_answer=True))
        return Sides(question, answer, answer.text, expected="", replaces_question=True)

    sides = _split(show(front), whole, show)
    if asking.to_type:
        return replace(sides, expected=show(asking.to_type).text, typed=True)
    if asking.gaps:
        gaps = dict.fromkeys(show(gap).text for gap in asking.gaps)
        return replace(sides, expected=", ".join(filter(None, gaps)))
    return sides


def check_question(question: Shown) -> None:
    if question.text or question.media:
        return
    if question.lacks_media:
        raise RenderError("Its question is only a picture or sound that is not in the package.")
    raise RenderError("Its question is blank, or needs a script or a synthetic voice.")


def _split(question: Shown, whole: str, show: partial[Shown]) -> Sides:
    """Most answers repeat the question above a rule, and then only what is beneath it is kept."""
    *top, beneath = ANSWER_RULE.split(whole, maxsplit=1)
    answer = show(beneath.replace(QUESTION_AGAIN, ""), keep_hidden=True)
    if not top:
        repeats = QUESTION_AGAIN not in whole and _repeats(question, answer)
        return Sides(question, answer, answer.text, replaces_question=repeats)
    above = show(top[0].replace(QUESTION_AGAIN, ""))
    if not above.html or above.html == question.html:
        return Sides(question, answer, answer.text)
    return Sides(
        question,
        show(whole.replace(QUESTION_AGAIN, ""), keep_hidden=True),
        answer.text or above.text,
        replaces_question=QUESTION_AGAIN not in whole,
    )


def _repeats(question: Shown, answer: Shown) -> bool:
    """Whether an answer with no rule in it is the whole card over again."""
    lines = set(answer.text.splitlines()) - {""}
    return 'class="gap"' in question.html or not lines.isdisjoint(question.text.splitlines())
