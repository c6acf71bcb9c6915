"""A deck on its own, or any other set of cards that the learner has picked out."""

from collections.abc import Collection, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.db.models import BigIntegerField, F, Q
from django.db.models.functions import Cast

from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.practice.card_sets import OPTION, CardSet
from apps.practice.history import History
from apps.practice.models import Session

from ..workload import Workload, first_of_each_item
from .base import CardPlanner

CARDS_A_ROUND = 20
SHUFFLE_PRIME = 2**31 - 1


class Extent(StrEnum):
    """How much of its set a session asks."""

    ROUND = "round"
    DUE = "due"
    EVERYTHING = "everything"
    CRAM = "cram"


def is_not_held(workload: Workload, *, asked: Collection[int] = ()) -> Q:
    """As in the daily review, a due card waits until tomorrow if another of its item was seen.

    Those `asked` in this session hold none back, so that it asks as many as it began with.
    """
    seen = Card.objects.filter(owner=workload.learner, last_day__gte=workload.day)
    return Q(last_day__gte=workload.day) | ~Q(item__in=seen.exclude(id__in=asked).values("item"))


class SetPlanner(CardPlanner):
    """Its set is looked up for each batch, so it follows edits, the bin and other devices.

    What it has asked stays in it, and on a later day its search still means the day it began.
    """

    summary_template = "leitner/_deck_summary.html"

    def extent(self, session: Session) -> Extent:
        extent = session.options.get("extent")
        return Extent(extent) if extent in (Extent.DUE, Extent.EVERYTHING) else Extent.ROUND

    def has_lost_deck(self, session: Session) -> bool:
        return CardSet.has_lost_deck(session)

    def decks_asking(self, session: Session, cards: Sequence[Card]) -> dict[int, Deck]:
        return CardSet.of(session).decks_asking(cards)

    def takes_openers(self, session: Session) -> bool:
        return OPTION not in session.options

    def can_use_stock(self, session: Session) -> bool:
        return CardSet.of(session).is_whole_deck and self.extent(session) != Extent.DUE

    def left(self, session: Session, asked: Collection[int], now: datetime) -> CardQuerySet:
        learner, began = session.owner, session.started_at
        as_of = now if learner.study_day(began) == learner.study_day(now) else began
        cards = CardSet.of(session).askable(now, as_of=as_of).exclude(id__in=asked)
        match self.extent(session):
            case Extent.ROUND:
                return cards.in_rotation()
            case Extent.DUE:
                then = Workload(learner, as_of)
                return cards.filter(is_not_held(then, asked=asked), owner=learner).due(
                    then.day, as_of
                )
        return cards

    def expected(self, session: Session, history: History, now: datetime) -> int:
        asked = history.card_ids
        left = self.left(session, asked, now)
        if self.extent(session) == Extent.ROUND:
            left = left[: max(CARDS_A_ROUND - len(asked), 0)]
        return len(asked) + left.count()

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        if OPTION not in session.options:
            return {}
        asked = session.exercises.filter(attempt__undone=False).exclude(card=None)
        left = self.left(session, set(asked.values_list("card", flat=True)), now)
        return {"card_set": CardSet.of(session).after(session), "left": left.count()}


class Practise(SetPlanner):
    """Due cards, then new ones, then those due soonest: a round of them, the due ones, or all."""

    kind = "practise"

    def title(self, session: Session) -> str:
        return f"Practise: {CardSet.of(session)}"

    def fresh_ids(
        self, session: Session, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        if self.extent(session) == Extent.ROUND:
            count = max(min(count, CARDS_A_ROUND - len(asked)), 0)
        left = self.left(session, asked, workload.now)
        seen_today = Card.objects.filter(owner=session.owner, last_day=workload.day).values("item")
        unseen = left.exclude(item__in=seen_today)
        tiers = (
            unseen.filter(owner=session.owner)
            .due(workload.day, workload.now)
            .most_overdue_first(workload.day),
            unseen.new().order_by("item", "id"),
            unseen.order_by(F("due_day").asc(nulls_last=True), "id"),
        )
        chosen: dict[int, int] = {}
        for tier in tiers:
            besides = {*chosen, *(card.item_id for card in in_hand)}
            chosen |= first_of_each_item(tier, count - len(chosen), besides=besides)
        rest = left.exclude(id__in=chosen.values())
        rest = rest.order_by(F("last_day").asc(nulls_first=True), "sequence", "id")
        return [*chosen.values(), *rest.values_list("id", flat=True)[: count - len(chosen)]]


class Cram(SetPlanner):
    """All of them, shuffled. Its sessions move no cards."""

    kind = "cram"
    moves_cards = False

    def extent(self, session: Session) -> Extent:
        return Extent.CRAM

    def title(self, session: Session) -> str:
        return f"Cram: {CardSet.of(session)}"

    def fresh_ids(
        self, session: Session, asked: set[int], in_hand: list[Card], workload: Workload, count: int
    ) -> list[int]:
        # A shuffle that a reload repeats, with no list of cards to store.
        multiplier = session.uuid.int % SHUFFLE_PRIME
        place = Cast("id", BigIntegerField()) * multiplier % SHUFFLE_PRIME
        left = self.left(session, asked, workload.now)
        return list(left.order_by(place).values_list("id", flat=True)[:count])
