"""Planners say what a session asks next."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar

from apps.memory.models import Card

from .history import History
from .models import Session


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
    can_undo: ClassVar[bool] = False
    needs_deck: ClassVar[bool] = False
    replans: ClassVar[bool] = False
    """Whether an open exercise is chosen afresh when the learner comes back to it. Such a
    planner must write nothing, as a plan of its may be dropped."""

    @abstractmethod
    def title(self, session: Session) -> str: ...

    @abstractmethod
    def next(self, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
        """What to ask now. None ends the session."""

    def has_lost_deck(self, session: Session) -> bool:
        """Such a session can only end. Nothing else of its planner is asked."""
        return self.needs_deck and (session.deck is None or bool(session.deck.bin_entry_id))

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
