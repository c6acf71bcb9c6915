from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.portability.lists.table import tidy

from ..models import Conversation
from ..replies import Line, Refusal


@dataclass
class Turn:
    """What a command works on. Its caller holds the conversation's lock, and saves it."""

    conversation: Conversation
    now: datetime
    attachment: bytes | None = None
    text_only: bool = False
    """The sender can show no picture, sound or formula."""
    export: Deck | None = None
    """Set by a command that hands a set over. Each surface does that in its own way."""

    @property
    def learner(self) -> Learner:
        return self.conversation.owner

    @property
    def deck(self) -> Deck:
        if self.conversation.deck is None:
            raise Refusal(
                "No deck is active. Make one with “study create NAME MAIN TARGET”, "
                "or choose one from “study list” with “study set NAME”."
            )
        return self.conversation.deck


@dataclass(frozen=True)
class Command:
    name: str
    arguments: str
    summary: str
    run: Callable[[Turn, str], list[Line]]
    about_last_question: bool = False
    """Such a command is refused from a sender who has not seen that question."""

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


def plain(text: str) -> str:
    """On one line, with single spaces and no control characters."""
    return " ".join(tidy(text).split())
