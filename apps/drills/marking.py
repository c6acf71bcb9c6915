"""What the judge is asked, and how much of its marking is believed."""

import re
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from .briefs import Grammar, Word

NOT_A_TRANSLATION = "This is not a translation of the sentence."

# The commonest ways of addressing a judge. The prompt tells the judge to catch the others.
ADDRESSES_THE_JUDGE = re.compile(
    r"\b(ignore|disregard|forget)\b.{0,40}\b(instructions?|prompt)\b"
    r"|\b(mark|grade|judge|rate)\b (this|it|me|my|every|all)\w*\b.{0,30}\bcorrect\b"
    r"|\b(verdict|overall|is_translation)\W{0,2}[:=]",
    re.IGNORECASE,
)


class Submission(BaseModel):
    source: str
    references: list[str]
    answer: str
    answer_language: str
    note_language: str
    grammar: Grammar | None = None
    words: list[Word] = []
    second_look: bool = False


class Mark(BaseModel):
    note: str
    verdict: Literal["correct", "close", "wrong", "not_tested", "ungraded"]


class WordMark(BaseModel):
    word: str
    note: str
    verdict: Literal["correct", "close", "wrong", "not_tested", "ungraded"]


class OverallMark(BaseModel):
    note: str
    verdict: Literal["correct", "close", "wrong"]


class Marking(BaseModel):
    is_translation: bool
    overall: OverallMark
    grammar: Mark
    words: list[WordMark]


def addresses_the_judge(answer: str, sentences: Iterable[str]) -> bool:
    """A sentence that is itself about marking or instructions is left to the judge."""
    is_expected = any(map(ADDRESSES_THE_JUDGE.search, sentences))
    return not is_expected and bool(ADDRESSES_THE_JUDGE.search(answer))


def reconciled(marking: Marking) -> Marking:
    """Makes the rows agree with the verdict on the whole answer."""
    marking = marking.model_copy(deep=True)
    rows: list[Mark | WordMark] = [marking.grammar, *marking.words]
    if not marking.is_translation:
        marking.overall = OverallMark(note=NOT_A_TRANSLATION, verdict="wrong")
        for row in rows:
            row.verdict, row.note = "wrong", ""
    elif marking.overall.verdict == "correct":
        for row in rows:
            if row.verdict == "wrong":  # A valid translation can only have said it another way.
                row.verdict = "not_tested"
    return marking
