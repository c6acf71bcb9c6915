"""One deck on its own, whether or not its cards are due."""

from datetime import datetime

from django.db.models import BigIntegerField, F
from django.db.models.functions import Cast

from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.practice.history import History
from apps.practice.models import Session

from ..workload import Workload
from .base import CardPlanner

CARDS_A_ROUND = 20
SHUFFLE_PRIME = 2**31 - 1


def _cards(session: Session) -> CardQuerySet:
    assert session.deck is not None
    return Card.objects.asked_by(session.deck).exclude(status=Card.Status.SUSPENDED)


class Practise(CardPlanner):
    """A round of the deck's cards: due ones, then new ones, then those due soonest."""

    kind = "practise"
    summary_template = "leitner/_deck_summary.html"
    needs_deck = True

    def title(self, session: Session) -> str:
        return f"Practise {session.deck}"

    def fresh_card(self, session: Session, history: History, workload: Workload) -> Card | None:
        if len(history.card_ids) >= CARDS_A_ROUND:
            return None
        left = _cards(session).in_rotation().exclude(id__in=history.card_ids)
        seen_today = Card.objects.filter(owner=session.owner, last_day=workload.day).values("item")
        unseen = left.exclude(item__in=seen_today)
        tiers = (
            unseen.filter(owner=session.owner)
            .due(workload.day, workload.now)
            .most_overdue_first(workload.day),
            unseen.new().order_by("item", "id"),
            unseen.order_by("due_day", "id"),
            left.order_by(F("last_day").asc(nulls_first=True), "sequence", "id"),
        )
        return next(filter(None, (tier.for_asking().first() for tier in tiers)), None)

    def expected(self, session: Session, history: History, now: datetime) -> int:
        return _cards(session).in_rotation()[:CARDS_A_ROUND].count()


class Cram(CardPlanner):
    """The whole deck, shuffled, mastered cards too. Its sessions move no cards."""

    kind = "cram"
    summary_template = "leitner/_deck_summary.html"
    needs_deck = True

    def title(self, session: Session) -> str:
        return f"Cram {session.deck}"

    def fresh_card(self, session: Session, history: History, workload: Workload) -> Card | None:
        # A shuffle that a reload repeats, with no list of cards to store.
        multiplier = session.uuid.int % SHUFFLE_PRIME
        place = Cast("id", BigIntegerField()) * multiplier % SHUFFLE_PRIME
        first = _cards(session).exclude(id__in=history.card_ids).order_by(place).values("id")[:1]
        return Card.objects.filter(id__in=first).for_asking().first()

    def expected(self, session: Session, history: History, now: datetime) -> int:
        return _cards(session).count()
