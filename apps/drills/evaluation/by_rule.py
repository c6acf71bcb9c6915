"""Puts labelled cases to the marker that needs no model."""

from collections.abc import Iterator, Sequence

from apps.material.language import language_of
from apps.practice.models import Verdict

from ..dictionaries import mark
from ..marking import Submission
from ..rules.marker import Question
from .formats import Case, Result

ASKED = "The learner would be asked."


def results_by_rule(cases: Sequence[Case]) -> Iterator[Result]:
    """One sentence is too little to tell a language by, so a file's lines share one."""
    unnamed = [case.question for case in cases if not case.language]
    texts = (each.references[0] for each in unnamed if isinstance(each, Submission))
    language = language_of(" ".join(texts))
    for case in cases:
        verdict, asked = Verdict.UNGRADED, case.question
        if isinstance(asked, Submission):
            question = Question(asked.references, case.language or language, asked.source)
            verdict = Verdict(mark(asked.answer, question, into_target=True).verdict)
        yield Result(case, verdict, ASKED if verdict == Verdict.UNGRADED else "")
