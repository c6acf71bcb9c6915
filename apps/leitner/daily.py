"""The daily review's work: the exams' cards first, and then whatever the limits leave room for."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property

from django.db.models import Count

from apps.accounts.models import Learner
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .exams.shares import Share, coming_exams, has_exams, left_of, share_of
from .models import Exam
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

    @cached_property
    def first_cards(self) -> CardQuerySet | None:
        if not self._exams_with_cards:
            return None
        left = left_of(self._exams_with_cards, self.day)
        return Card.with_bin.filter(id__in=left.values("card"))

    @property
    def first(self) -> int:
        """How many cards are asked for exams. One that two exams want is asked once."""
        return self._first_by_deck.total()

    def first_ids(self, count: int, *, besides: Collection[int] = ()) -> list[int]:
        """The soonest exam's come first."""
        if not (exams := self._exams_with_cards):
            return []
        left = left_of(exams, self.day).exclude(card__in=besides).values_list("card", flat=True)
        return list(dict.fromkeys(left[: count * len(exams)]))[:count]

    def first_among(self, card_ids: Collection[int]) -> set[int]:
        if self.first_cards is None or not card_ids:
            return set()
        return set(self.first_cards.filter(id__in=card_ids).values_list("id", flat=True))

    @cached_property
    def plain(self) -> Workload:
        """With the exams' cards still waiting, as they are for whoever studies one deck."""
        if self.first_cards is None:
            return self
        plain = Workload(self.learner, self.now, earlier_items=self.earlier_items)
        plain.settings, plain.calendar, plain.outline = self.settings, self.calendar, self.outline
        return plain

    @property
    def cards(self) -> CardQuerySet:
        first = self.first_cards
        return super().cards if first is None else super().cards.exclude(id__in=first.values("id"))

    def without_held(self, cards: CardQuerySet) -> CardQuerySet:
        first, cards = self.first_cards, super().without_held(cards)
        return cards if first is None else cards.exclude(item__in=first.values("item"))

    @property
    def is_day_off(self) -> bool:
        return not self.calendar.effort(self.day)

    @property
    def done(self) -> int:
        """Only what has really been answered."""
        return super().done - self.first

    @property
    def reviewed(self) -> int:
        return super().reviewed + self.first

    @cached_property
    def _seen_today(self) -> Sequence[tuple[int, int | None, int | None, int]]:
        coming = [
            (deck, new_limit, self.day if status == Card.Status.NEW else None, count)
            for (deck, new_limit, status), count in self._first_by_deck.items()
        ]
        return [*super()._seen_today, *coming]

    @cached_property
    def _first_by_deck(self) -> Counter[tuple[int, int | None, str]]:
        if self.first_cards is None:
            return Counter()
        groups = self.first_cards.values_list("review_deck", "review_deck__new_per_day", "status")
        return Counter({(*row[:3],): row[3] for row in groups.annotate(Count("id"))})

    @cached_property
    def _exams_with_cards(self) -> list[Exam]:
        """A lesson asks its share in its own sessions."""
        return [share.exam for share in self.shares if share.left and not share.exam.is_on_lesson]


class LaterWorkload(DailyWorkload):
    """That of a day to come, whose exam cards were planned ahead."""

    def __init__(
        self, learner: Learner, now: datetime, *, earlier_items: Collection[int], first: list[int]
    ) -> None:
        super().__init__(learner, now, earlier_items=earlier_items)
        self.shares = []
        self.first_cards = self.cards.filter(id__in=first) if first else None
