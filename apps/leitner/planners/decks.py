"""One deck on its own, whether or not its cards are due."""

from datetime import datetime

from django.db.models import BigIntegerField, F
from django.db.models.functions import Cast

from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.practice.history import History
from apps.practice.models import Session

from ..workload import Workload, first_of_each_item
from .base import CardPlanner

CARDS_A_ROUND = 20
SHUFFLE_PRIME = 2**31 - 1


def _cards(session: Session, now: datetime) -> CardQuerySet:
    assert session.deck is not None
    cards = Card.objects.asked_by(session.deck).exclude(status=Card.Status.SUSPENDED)
    return cards.not_buried(session.owner_id, session.owner.study_day(now))


class Practise(CardPlanner):
    """A round of the deck's cards: due ones, then new ones, then those due soonest."""

    kind = "practise"
    summary_template = "leitner/_deck_summary.html"
    needs_deck = True

    def title(self, session: Session) -> str:
        return f"Practise {session.deck}"

    def fresh_ids(
        self, session: Session, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        count = max(min(count, CARDS_A_ROUND - len(asked)), 0)
        left = _cards(session, workload.now).in_rotation().exclude(id__in=asked)
        seen_today = Card.objects.filter(owner=session.owner, last_day=workload.day).values("item")
        unseen = left.exclude(item__in=seen_today)
        tiers = (
            unseen.filter(owner=session.owner)
            .due(workload.day, workload.now)
            .most_overdue_first(workload.day),
            unseen.new().order_by("item", "id"),
            unseen.order_by("due_day", "id"),
        )
        chosen: dict[int, int] = {}
        for tier in tiers:
            besides = {*chosen, *(card.item_id for card in in_hand)}
            chosen |= first_of_each_item(tier, count - len(chosen), besides=besides)
        rest = left.exclude(id__in=chosen.values())
        rest = rest.order_by(F("last_day").asc(nulls_first=True), "sequence", "id")
        return [*chosen.values(), *rest.values_list("id", flat=True)[: count - len(chosen)]]

    def expected(self, session: Session, history: History, now: datetime) -> int:
        return _cards(session, now).in_rotation()[:CARDS_A_ROUND].count()


class Cram(CardPlanner):
    """The whole deck, shuffled, mastered cards too. Its sessions move no cards."""

    kind = "cram"
    moves_cards = False
    summary_template = "leitner/_deck_summary.html"
    needs_deck = True

    def title(self, session: Session) -> str:
        return f"Cram {session.deck}"

    def fresh_ids(
        self, session: Session, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        # A shuffle that a reload repeats, with no list of cards to store.
        multiplier = session.uuid.int % SHUFFLE_PRIME
        place = Cast("id", BigIntegerField()) * multiplier % SHUFFLE_PRIME
        left = _cards(session, workload.now).exclude(id__in=asked)
        return list(left.order_by(place).values_list("id", flat=True)[:count])

    def expected(self, session: Session, history: History, now: datetime) -> int:
        return _cards(session, now).count()
