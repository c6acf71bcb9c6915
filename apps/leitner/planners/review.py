import sys
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from apps.content.models import Deck
from apps.memory.models import Card
from apps.practice.exercises.flashcard import Flashcard
from apps.practice.history import History
from apps.practice.models import Session

from ..daily import DailyWorkload
from ..intake import Intake
from ..models import PlannedCard
from ..workload import Workload
from .base import CardPlanner

EXTRA_NEW_CARDS = 10


class Mode(StrEnum):
    USUAL = "usual"
    OVERTIME = "overtime"  # Past the daily limit of reviews.
    NEW = "new"  # Today's new cards, although reviews are left over.
    EXTRA = "extra"  # Past the daily limit of new cards.


WITH_REVIEWS = (Mode.USUAL, Mode.OVERTIME)


class DailyReview(CardPlanner):
    """The exams' cards, then due ones up to the daily limit, then new ones if none is left due."""

    kind = "review"
    summary_template = "leitner/_review_summary.html"
    workload_type = DailyWorkload

    def title(self, session: Session) -> str:
        return "Review"

    def fresh_ids(
        self, session: Session, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        assert isinstance(workload, DailyWorkload)
        mode = _mode(session)
        count = max(min(count, _at_most(session) - len(asked)), 0)
        waiting = workload.first_cards if mode in WITH_REVIEWS else {}
        first = [pk for pk in waiting if pk not in asked][:count]
        if len(first) == count:
            return first
        # The workload has counted the exams' cards against its limits already.
        in_hand = [card for card in in_hand if card.pk not in workload.first_cards]
        return first + self._others(mode, asked, in_hand, workload, count - len(first))

    def decks_asking(self, session: Session, cards: Sequence[Card]) -> dict[int, Deck]:
        """A word that a pupil also has as a flashcard is asked so that its answer is marked."""
        unmarked = [c for c in cards if c.review_deck and c.review_deck.ask_by == Flashcard.name]
        if not (session.owner.has_joined_class and unmarked):
            return {}
        planned = PlannedCard.objects.filter(card__in=unmarked, exam__assignment__isnull=False)
        return {
            row.card_id: row.exam.deck
            for row in planned.select_related("exam__deck")
            if row.exam.deck
        }

    def _others(
        self, mode: Mode, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        items = {card.item_id for card in in_hand}
        new_in_hand = [card for card in in_hand if card.status == Card.Status.NEW]
        due: dict[int, int] = {}
        if mode in WITH_REVIEWS:
            due = workload.most_overdue(count, besides_cards=asked, besides_items=items)
        room = max(workload.reviews_left - len(in_hand) + len(new_in_hand), 0)
        if mode == Mode.USUAL and len(due) > room:
            return list(due.values())[:room]
        new = _intake(mode, len(asked), workload).next_cards(
            count - len(due), after=new_in_hand, besides_items={*items, *due}
        )
        return [*due.values(), *new.values()]

    def expected(self, session: Session, history: History, now: datetime) -> int:
        return min(self._uncut(session, history, now), _at_most(session))

    def _uncut(self, session: Session, history: History, now: datetime) -> int:
        mode, workload = _mode(session), DailyWorkload(session.owner, now)
        seen, due = len(history.card_ids), 0
        if mode in WITH_REVIEWS:
            seen += len(workload.first_cards.keys() - history.card_ids)
            due = (
                workload.due_cards.exclude(id__in=history.card_ids)
                .values("item")
                .distinct()
                .count()
            )
        if mode == Mode.USUAL and due > workload.reviews_left:
            return seen + workload.reviews_left
        return seen + due + _intake(mode, seen, workload).count

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        workload = DailyWorkload(session.owner, now)
        return {"workload": workload, "intake": Intake(workload)}


def _at_most(session: Session) -> int:
    """How many cards in all, for a learner who has only a few minutes."""
    return int(session.options.get("at_most") or sys.maxsize)


def _mode(session: Session) -> Mode:
    return Mode(session.options.get("mode", Mode.USUAL))


def _intake(mode: Mode, asked: int, workload: Workload) -> Intake:
    extra = EXTRA_NEW_CARDS - asked if mode == Mode.EXTRA else None
    return Intake(workload, extra=extra, follows_reviews=mode in WITH_REVIEWS)
