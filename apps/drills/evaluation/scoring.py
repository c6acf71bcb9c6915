"""Puts labelled cases to the configured model. It imports the client: for the terminal only."""

from collections.abc import Iterator, Sequence

from apps.lessons.exercises.jobs import GRADE_BY_RUBRIC, ShortAnswer
from apps.llm.failures import RunFailed
from apps.llm.tasks import ask
from apps.practice.models import Verdict

from ..judge import JUDGE_TRANSLATION
from ..judge_reply import marking_in
from ..marking import reconciled
from .formats import Case, Result

FAILURES_BEFORE_GIVING_UP = 10
"""In a row. A wrong key or a stopped server would otherwise be tried on every case."""


def results_of(cases: Sequence[Case]) -> Iterator[Result]:
    failures: list[str] = []
    for case in cases:
        if len(failures) == FAILURES_BEFORE_GIVING_UP:
            yield Result(case, Verdict.UNGRADED, failures[-1])
            continue
        try:
            verdict = _verdict_on(case)
        except RunFailed as failure:
            failures.append(str(failure))
            yield Result(case, Verdict.UNGRADED, str(failure))
        else:
            failures.clear()
            yield Result(case, verdict)


def _verdict_on(case: Case) -> Verdict:
    if isinstance(case.question, ShortAnswer):
        return Verdict(ask(job=GRADE_BY_RUBRIC, data=case.question).verdict)
    reply = ask(job=JUDGE_TRANSLATION, data=case.question)
    return Verdict(reconciled(marking_in(reply, case.question)).overall.verdict)
