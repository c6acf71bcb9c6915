from dataclasses import dataclass
from datetime import datetime

from apps.content import tree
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
        cards = Card.objects.exclude(status=Card.Status.SUSPENDED)
        cards = cards.not_buried(session.owner_id, session.owner.study_day(now))
        entries = tree.entries_in_tree(session.deck).select_related("deck")
        put = session.exercises.filter(withdrawn=False)
        asked = {str(uuid) for uuid in put.values_list("card__uuid", flat=True)}
        for uuid in QuizOptions(**session.options).cards:
            card = None if uuid in asked else cards.filter(uuid=uuid).for_asking().first()
            if card and (entry := entries.filter(item=card.item_id).first()):
                return Plan(Typed.name, card, {"deck": entry.deck})
        return None


PLANNERS = [Quiz()]
