from abc import abstractmethod
from collections.abc import Collection, Sequence
from datetime import datetime

from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.memory.sides import sides_of
from apps.practice.exercises.flashcard import Flashcard
from apps.practice.exercises.typed import Typed
from apps.practice.history import History
from apps.practice.models import Session
from apps.practice.planning import BatchPlanner, Plan
from apps.practice.registry import exercise_types

from ..workload import Workload


class CardPlanner(BatchPlanner):
    """Asks each card in the way chosen for the session (`ask_by`), or else in its deck's way."""

    workload_type = Workload

    @abstractmethod
    def fresh_ids(
        self, session: Session, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        """`asked` holds the ids of the cards that were answered, and of those in hand."""

    def fresh(
        self,
        session: Session,
        history: History,
        now: datetime,
        *,
        count: int,
        in_hand: Collection[int],
    ) -> list[Plan]:
        workload = self.workload_type(session.owner, now)
        fields = ("owner", "item", "status", "review_deck", "buried_until")
        waiting = _askable(Card.objects.filter(id__in=in_hand).only(*fields), workload)
        asked = history.card_ids | set(in_hand)
        card_ids = self.fresh_ids(session, asked, waiting, workload, count)
        return self._plans(session, card_ids, workload)

    def again(self, session: Session, card_ids: Sequence[int], now: datetime) -> list[Plan]:
        return self._plans(session, card_ids, Workload(session.owner, now))

    def decks_asking(self, session: Session, cards: Sequence[Card]) -> dict[int, Deck]:
        """By card id. Any other card is asked by the deck that offers it to the daily review."""
        return {}

    def _plans(self, session: Session, card_ids: Sequence[int], workload: Workload) -> list[Plan]:
        cards = in_order(card_ids, workload)
        decks = self.decks_asking(session, cards) if cards else {}
        return [plan_for(card, session, workload, decks.get(card.pk)) for card in cards]


def plan_for(card: Card, session: Session, workload: Workload, deck: Deck | None = None) -> Plan:
    deck = deck or card.review_deck
    ask_by = session.options.get("ask_by")
    if not ask_by:
        ask_by = deck.ask_by if deck else Flashcard.name
        if ask_by == Flashcard.name and sides_of(card).typed:
            ask_by = Typed.name
    return Plan(
        type=ask_by if exercise_types()[ask_by].applies_to(card) else Flashcard.name,
        card=card,
        options={"deck": deck, "four_buttons": workload.settings.four_buttons},
    )


def in_order(card_ids: Sequence[int], workload: Workload) -> list[Card]:
    """Those of the cards that are the learner's and can be asked."""
    found = _askable(Card.objects.filter(id__in=card_ids).for_asking(), workload)
    cards = {card.pk: card for card in found}
    return [cards[pk] for pk in card_ids if pk in cards]


def _askable(cards: CardQuerySet, workload: Workload) -> list[Card]:
    """Sifted here: asked for an owner's cards too, SQLite reads them all instead of the few ids."""
    return [
        card
        for card in cards
        if card.owner_id == workload.learner.pk
        and card.status != Card.Status.SUSPENDED
        and not card.is_buried(workload.day)
    ]
