from datetime import datetime

from pydantic import BaseModel

from apps.content.wording import counted

from ..card_sets import CardSet
from ..history import History
from ..models import Session
from ..planning import Planner


class Shortfall(BaseModel):
    """Why a paper has fewer questions than were wanted. The rest are counts of cards."""

    wanted: int = 0
    unfit: int = 0
    """Their answers cannot be given in the ways allowed."""
    revealing: int = 0
    """They would show another question's answer, or have their own shown."""
    untried: int = 0

    def __str__(self) -> str:
        reasons = {
            "an answer that cannot be given that way, such as a picture or a long text": self.unfit,
            "a question that would repeat another or give away its answer": self.revealing,
        }
        said = [
            f"{counted(count, 'card has', 'cards have')} {reason}."
            for reason, count in reasons.items()
            if count
        ]
        if self.untried:
            said.append(f"The draw stopped with {counted(self.untried, 'card')} untried.")
        return " ".join(said)


class Options(BaseModel, extra="allow"):
    shortfall: Shortfall | None = None
    drafts: dict[int, str] = {}
    """What is typed or chosen so far, by position. Marking turns these into answers."""
    key_seen: bool = False
    is_set: bool = False
    """Someone else set it, so it has no key until it is handed in, and its marks stand."""
    handed_in_at: datetime | None = None

    @classmethod
    def of(cls, session: Session) -> "Options":
        return cls.model_validate(session.options)


class PracticeTest(Planner):
    kind = "test"
    own_page = "practice:paper"

    def title(self, session: Session) -> str:
        """What it is on."""
        return "A deleted deck" if CardSet.has_lost_deck(session) else str(CardSet.of(session))

    def next(self, session: Session, history: History, now: datetime) -> None:
        """Its questions were all set when it began."""


PLANNERS = [PracticeTest()]
