from dataclasses import dataclass
from datetime import datetime

from apps.memory.models import Card
from apps.practice.exercises.typed import Typed
from apps.practice.history import History
from apps.practice.models import Session
from apps.practice.planning import Plan, Planner


@dataclass(frozen=True)
class QuizOptions:
    direction: str
    size: int
    """How many were asked for, which `continue` asks for again."""
    cards: list[str]
    """Their UUIDs, in the order of asking."""


class Quiz(Planner):
    """Asks each of the cards chosen at the start once, by typing."""

    kind = "quiz"
    needs_deck = True

    def title(self, session: Session) -> str:
        return f"Quiz on {session.deck}"

    def next(self, session: Session, history: History, now: datetime) -> Plan | None:
        assert session.deck is not None
        cards = Card.objects.in_deck(session.deck).exclude(status=Card.Status.SUSPENDED)
        cards = cards.not_buried(session.owner_id, session.owner.study_day(now))
        put = session.exercises.filter(withdrawn=False)
        asked = {str(uuid) for uuid in put.values_list("card__uuid", flat=True)}
        for uuid in QuizOptions(**session.options).cards:
            if uuid not in asked and (card := cards.filter(uuid=uuid).for_asking().first()):
                return Plan(Typed.name, card, {"deck": session.deck})
        return None


PLANNERS = [Quiz()]
