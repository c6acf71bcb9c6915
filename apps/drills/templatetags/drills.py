from dataclasses import dataclass

from django import template

from apps.llm.endpoint import model_is_configured
from apps.llm.models import GenerationRun
from apps.practice.models import Attempt, Judgement, Method, Verdict

from ..course.questions import question_of
from ..judge import is_the_judges
from ..models import JournalEntry
from ..queries import Answered, Line, answered, journal_of, lines

register = template.Library()
register.filter("word_question", question_of)

RECENT_ATTEMPTS = 3


@dataclass(frozen=True)
class VerdictPage:
    answered: Answered
    entry: JournalEntry | None
    awaited_run: GenerationRun | None
    """The judge's run, while it is pending or has failed and some row is still the judge's."""
    can_regrade: bool
    self_graded: bool
    next_to_grade: Judgement | None
    """It takes the focus, once the learner has begun to grade the rows."""
    recent: list[Line]


@register.simple_tag
def verdict_page(attempt: Attempt) -> VerdictPage:
    judgements = list(attempt.standing_judgements)
    entry = JournalEntry.objects.filter(attempt=attempt).select_related("judge_run").first()
    run = entry.judge_run if entry else None
    is_open = any(map(is_the_judges, judgements))
    awaited_run = run if run and is_open and not run.succeeded else None
    self_graded = any(
        each.method != Method.CHECKER and not is_the_judges(each) for each in judgements
    )
    ungraded = (each for each in judgements if each.verdict == Verdict.UNGRADED)
    recent = []
    if entry:
        earlier = journal_of(entry.track).filter(id__lt=entry.pk).exclude(attempt=None)
        recent = lines(earlier[:RECENT_ATTEMPTS])
    return VerdictPage(
        answered=answered(attempt, judgements),
        entry=entry,
        awaited_run=awaited_run,
        can_regrade=bool(entry) and is_open and model_is_configured() and not awaited_run,
        self_graded=self_graded,
        next_to_grade=next(ungraded, None) if self_graded else None,
        recent=recent,
    )


@register.simple_tag
def row_verdicts() -> list[Verdict]:
    return [Verdict.CORRECT, Verdict.CLOSE, Verdict.WRONG, Verdict.NOT_TESTED]
