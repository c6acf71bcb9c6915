"""How a session has gone. An exercise on several tidbits counts once for each."""

from dataclasses import dataclass

from django.db.models import QuerySet

from apps.content.models import Item
from apps.llm.models import GenerationRun
from apps.practice.figures import Figures
from apps.practice.models import Judgement, Session, Verdict
from apps.practice.queries import items_to_list


@dataclass(frozen=True)
class Summary:
    figures: Figures
    missed: list[Item]
    awaited_run: GenerationRun | None
    """One that has yet to grade an answer."""


def summarise(session: Session) -> Summary:
    judgements = _judgements_in(session).order_by("id")
    missed = judgements.filter(verdict=Verdict.WRONG).values_list("card", flat=True)
    runs = (each.run for each in judgements.filter(verdict=Verdict.UNGRADED).select_related("run"))
    return Summary(
        figures=session_figures(session),
        missed=items_to_list(list(missed)),
        awaited_run=next((run for run in runs if run and run.pending), None),
    )


def session_figures(session: Session) -> Figures:
    return Figures.of(_judgements_in(session).values_list("verdict", flat=True))


def _judgements_in(session: Session) -> QuerySet[Judgement]:
    return Judgement.objects.filter(attempt__exercise__session=session, superseded=False)
