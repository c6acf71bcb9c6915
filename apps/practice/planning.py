"""Planners say what a session asks next."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar

from apps.memory.models import Card

from .history import History
from .models import Session

ANSWERS_BEFORE_A_MISS_RETURNS = 5


@dataclass(frozen=True)
class Plan:
    type: str
    card: Card
    options: dict[str, Any] = field(default_factory=dict)
    """For the type's `build`."""
    marks: dict[str, Any] = field(default_factory=dict)
    """Kept in the exercise's content, whatever its type. A `notice` is shown above it."""


@dataclass(frozen=True)
class Waiting:
    """The next exercise is being prepared. The template says so, and asks for the session again."""

    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    unit: str = ""


class Planner(ABC):
    kind: ClassVar[str]
    summary_template: ClassVar[str] = "practice/_summary.html"
    needs_deck: ClassVar[bool] = False
    own_page: ClassVar[str] = ""
    """The route of a kind that holds verdicts back. Those that ask one by one never serve it."""

    @abstractmethod
    def title(self, session: Session) -> str: ...

    @abstractmethod
    def next(self, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
        """What to ask now. None ends the session."""

    def has_lost_deck(self, session: Session) -> bool:
        """Such a session can only end. Nothing else of its planner is asked."""
        return self.needs_deck and (session.deck is None or bool(session.deck.bin_entry_id))

    def takes_openers(self, session: Session) -> bool:
        """Whether `SESSION_OPENERS` may put questions of their own first."""
        return True

    def is_spent(self, session: Session, history: History) -> bool:
        if session.budget_seconds is not None:
            return history.seconds >= session.budget_seconds
        count = session.budget_count
        return count is not None and len(history.first_answers) >= count

    def expected(self, session: Session, history: History, now: datetime) -> int:
        """How long the whole session looks like being. It is not asked after every answer."""
        return session.budget_count or 0

    def progress(self, session: Session, history: History) -> Progress:
        if session.budget_seconds is not None:
            return Progress(history.seconds // 60, session.budget_seconds // 60, "min")
        return Progress(len(history.first_answers), session.expected)

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        """More context for the summary template."""
        return {}


class BatchPlanner(Planner):
    """Plans many cards ahead, and asks a missed one again until it is known.

    It must write nothing, as a plan of its may never be used.
    """

    moves_cards: ClassVar[bool] = True

    @abstractmethod
    def fresh(
        self,
        session: Session,
        history: History,
        now: datetime,
        *,
        count: int,
        in_hand: Collection[int],
    ) -> list[Plan]:
        """Up to `count` cards to follow those `in_hand`, which are issued but not yet answered."""

    @abstractmethod
    def again(self, session: Session, card_ids: Sequence[int], now: datetime) -> list[Plan]:
        """Those of the cards that can still be asked, in that order."""

    def can_use_stock(self, session: Session) -> bool:
        """Whether a device that loses its signal may go on with its kept cards of the deck."""
        return True

    def next(self, session: Session, history: History, now: datetime) -> Plan | None:
        waited = history.outstanding_misses(gap=ANSWERS_BEFORE_A_MISS_RETURNS)
        plans = (
            self.again(session, waited, now)
            or self.fresh(session, history, now, count=1, in_hand=())
            or self.again(session, history.outstanding_misses(), now)
        )
        return plans[0] if plans else None

    def is_spent(self, session: Session, history: History) -> bool:
        return False  # A budget limits fresh cards; the missed ones still return.

    def progress(self, session: Session, history: History) -> Progress:
        seen = len(history.card_ids)
        return Progress(seen - len(history.outstanding_misses()), max(session.expected, seen))
