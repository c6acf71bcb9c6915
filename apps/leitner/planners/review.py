from datetime import datetime
from enum import StrEnum
from typing import Any

from apps.memory.models import Card
from apps.practice.history import History
from apps.practice.models import Session

from ..intake import Intake
from ..workload import Workload
from .base import CardPlanner

EXTRA_NEW_CARDS = 10


class Mode(StrEnum):
    USUAL = "usual"
    OVERTIME = "overtime"  # Past the daily limit of reviews.
    NEW = "new"  # Today's new cards, although reviews are left over.
    EXTRA = "extra"  # Past the daily limit of new cards.


class DailyReview(CardPlanner):
    """Due cards up to the daily limit. New cards follow once nothing is left due."""

    kind = "review"
    summary_template = "leitner/_review_summary.html"

    def title(self, session: Session) -> str:
        return "Review"

    def fresh_card(self, session: Session, history: History, workload: Workload) -> Card | None:
        mode = Mode(session.options["mode"])
        asked = history.card_ids
        takes_due = mode in (Mode.USUAL, Mode.OVERTIME)
        if takes_due and (card := workload.most_overdue(passing_over=asked)):
            # What the session expected was within the limit, so that need not be counted again.
            is_expected = mode == Mode.OVERTIME or len(asked) < session.expected
            return card if is_expected or workload.reviews_left else None
        return _intake(mode, history, workload).next_card()

    def expected(self, session: Session, history: History, now: datetime) -> int:
        mode, workload = Mode(session.options["mode"]), Workload(session.owner, now)
        seen, due = len(history.card_ids), 0
        if mode in (Mode.USUAL, Mode.OVERTIME):
            due = (
                workload.due_cards.exclude(id__in=history.card_ids)
                .values("item")
                .distinct()
                .count()
            )
        if mode == Mode.USUAL and due > workload.reviews_left:
            return seen + workload.reviews_left
        return seen + due + _intake(mode, history, workload).count

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        workload = Workload(session.owner, now)
        return {"workload": workload, "intake": Intake(workload)}


def _intake(mode: Mode, history: History, workload: Workload) -> Intake:
    extra = EXTRA_NEW_CARDS - len(history.card_ids) if mode == Mode.EXTRA else None
    return Intake(workload, extra=extra)
