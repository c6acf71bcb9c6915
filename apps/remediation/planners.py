from datetime import datetime
from typing import Any

from apps.practice.figures import Figures
from apps.practice.history import History, history_of
from apps.practice.models import Session, Verdict
from apps.practice.planning import Plan, Planner, Progress, Waiting

from .evidence import REPAIR
from .models import Intervention
from .probes import CHECK
from .queries import episodes_of
from .treatments.steps import Step


class Repair(Planner):
    """A treatment's steps in order, then each missed one once more. It moves no card."""

    kind = REPAIR
    summary_template = "remediation/_summary.html"

    def title(self, session: Session) -> str:
        return "Repair"

    def next(self, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
        intervention = _intervention_in(session)
        if intervention is None:
            return None
        if not intervention.steps:
            return Waiting("remediation/_waiting.html", {"intervention": intervention})
        steps = _with_repeats(intervention, history)
        if len(history.first_answers) >= len(steps):
            return None
        step = Step(**steps[len(history.first_answers)])
        return Plan(step.type, intervention.episode.card, {"content": step.content})

    def progress(self, session: Session, history: History) -> Progress:
        intervention = _intervention_in(session)
        steps = _with_repeats(intervention, history) if intervention else []
        return Progress(len(history.first_answers), max(len(steps), len(history.first_answers)))

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        """Every step is on the one card, so first answers are counted by step, without repeats."""
        intervention = _intervention_in(session)
        first = history_of(session).first_answers[: len(intervention.steps) if intervention else 0]
        figures = Figures.of(turn.verdict for turn in first)
        questions = figures.graded + figures.ungraded
        return {"intervention": intervention, "figures": figures, "questions": questions}


class Check(Planner):
    """It asks nothing itself. Its one question is the probe that opens it."""

    kind = CHECK
    summary_template = "remediation/_check_summary.html"

    def title(self, session: Session) -> str:
        return "Check"

    def next(self, session: Session, history: History, now: datetime) -> None:
        return None

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        """One answer makes no figures."""
        episode = episodes_of(session.owner).filter(uuid=session.options["episode"]).first()
        return {"episode": episode, "was_answered": bool(history_of(session).turns), "tally": None}


def _intervention_in(session: Session) -> Intervention | None:
    found = Intervention.objects.filter(session=session, episode__card__bin_entry=None)
    return found.select_related("episode__card__item").first()


def _with_repeats(intervention: Intervention, history: History) -> list[dict[str, Any]]:
    answered = zip(intervention.steps, history.first_answers, strict=False)
    missed = [step for step, turn in answered if turn.verdict == Verdict.WRONG]
    return [*intervention.steps, *missed]


PLANNERS = [Repair(), Check()]
