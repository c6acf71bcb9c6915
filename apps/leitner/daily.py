"""The daily review's work: the exams' cards first, and then whatever the limits leave room for."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from apps.accounts.models import Learner
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .exams.shares import Share, Waiting, coming_exams, has_exams, share_of
from .models import PlannedCard
from .workload import Workload


class DailyWorkload(Workload):
    """A `Workload` as it will be once the exams' cards have been answered.

    No limit cuts an exam's share, but its cards use the limits up. Counting them as answered
    already is what keeps the day's figures the same from the first card to the last.
    """

    @cached_property
    def shares(self) -> list[Share]:
        if not has_exams(self.settings, self.day):
            return []
        exams = coming_exams(self.learner, self.day)
        return [share_of(exam, self.calendar, self.now) for exam in exams]

    @property
    def shares_in_review(self) -> list[Share]:
        """A lesson asks its share in its own sessions."""
        return [share for share in self.shares if not share.exam.is_on_lesson]

    @cached_property
    def first_cards(self) -> dict[int, Waiting]:
        """By id, the soonest exam's first. One that two exams want is asked once."""
        return {card.id: card for share in self.shares_in_review for card in share.waiting}

    @property
    def first(self) -> int:
        return len(self.first_cards)

    @cached_property
    def plain(self) -> Workload:
        """With the exams' cards still waiting, as they are for whoever studies one deck."""
        if self._first_items is None:
            return self
        plain = Workload(self.learner, self.now, earlier_items=self.earlier_items)
        plain.settings, plain.calendar, plain.outline = self.settings, self.calendar, self.outline
        return plain

    @property
    def is_day_off(self) -> bool:
        return not self.calendar.effort(self.day)

    @property
    def cards(self) -> CardQuerySet:
        return self._without_first(super().cards)

    def without_held(self, cards: CardQuerySet) -> CardQuerySet:
        return self._without_first(super().without_held(cards))

    @property
    def done(self) -> int:
        """Only what has really been answered."""
        return super().done - self.first

    @property
    def reviewed(self) -> int:
        return super().reviewed + self.first

    def _without_first(self, cards: CardQuerySet) -> CardQuerySet:
        if self._first_items is None:
            return cards
        return cards.filter(Q(last_day__gte=self.day) | ~Q(item__in=self._first_items))

    @cached_property
    def _first_items(self) -> QuerySet[Any] | None:
        exams = [share.exam.pk for share in self.shares_in_review if share.left]
        return PlannedCard.objects.filter(exam__in=exams).values("item") if exams else None

    @cached_property
    def _seen_today(self) -> Sequence[tuple[int, int | None, int | None, int]]:
        first = Counter((card.review_deck_id, card.is_new) for card in self.first_cards.values())
        coming = [
            (deck, self._new_limit_of(deck), self.day if is_new else None, count)
            for (deck, is_new), count in first.items()
        ]
        return [*super()._seen_today, *coming]

    def _new_limit_of(self, deck: int) -> int | None:
        return self.outline[deck].new_per_day if deck in self.outline else None


class LaterWorkload(DailyWorkload):
    """That of a day to come, whose exam cards were planned ahead."""

    def __init__(
        self, learner: Learner, now: datetime, *, earlier_items: Collection[int], first: list[int]
    ) -> None:
        super().__init__(learner, now, earlier_items=earlier_items)
        cards = Card.objects.filter(id__in=first, review_deck__isnull=False)
        rows = cards.values_list("id", "review_deck", "status")
        self.first_cards = {pk: Waiting(pk, deck, status == "new") for pk, deck, status in rows}
        self._first_items = cards.values("item") if first else None
