"""A track at a glance, for the board and for lists of tracks. Nothing here is stored."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from statistics import fmean
from typing import Any

from django.db.models import Count, Max, Min, Q, Sum

from apps.accounts.models import Learner
from apps.content.models import DeckItem, Direction
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.memory.schedulers.decay import START
from apps.practice.figures import Figures
from apps.practice.logged import total_figures

from .course import Course
from .models import Track
from .queries import Pair, pair_in_most_need
from .records import FactorRow, Record, factor_rows


class Overview:
    """Each figure is queried when it is first asked for. A word counts once, in any direction."""

    def __init__(self, track: Track, now: datetime) -> None:
        self.track = track
        self.now = now
        self.day = track.owner.study_day(now)

    @cached_property
    def course(self) -> Course:
        return Course(self.track, self.now)

    @cached_property
    def factors(self) -> list[FactorRow]:
        return [row for row in factor_rows(self.track, self.now) if row.ticked]

    @property
    def words(self) -> int:
        return int(self._word_totals["words"])

    @property
    def is_empty(self) -> bool:
        return not self.factors and not self.words

    @property
    def due(self) -> int:
        return sum(row.record.is_due for row in self.factors) + int(self._due_words["count"])

    @cached_property
    def new(self) -> int:
        """Factors and words that were never asked."""
        started = self._cards.exclude(status=Card.Status.NEW).values("item")
        words = self._not_buried(self._offered).new().exclude(item__in=started)
        factors = sum(not (row.record.attempts or row.record.is_buried) for row in self.factors)
        return words.values("item").distinct().count() + factors

    @cached_property
    def attempts(self) -> int:
        return int(self._word_totals["reviews"]) + sum(row.record.attempts for row in self.factors)

    @cached_property
    def figures(self) -> Figures:
        return sum((row.record.figures for row in self.factors), total_figures(self._cards))

    @property
    def confidence(self) -> int | None:
        """The mean score of the ticked grammar, once some of it has been asked."""
        scores = [row.record.confidence for row in self.factors]
        if all(score is None for score in scores):
            return None
        return round(fmean(100 * START if score is None else score for score in scores))

    @cached_property
    def next_up(self) -> Pair | None:
        return pair_in_most_need(self.track, self.now)

    @cached_property
    def days_left(self) -> int | None:
        """How long until something falls due, for a track with nothing due now."""
        firsts = (
            self._offered.active()
            .values("buried_until")
            .annotate(on=Min("due_day", filter=Q(due_at=None)), at=Min("due_at"))
        )
        days = [
            max(day, first["buried_until"] or 0) - self.day
            for first in firsts
            for day in self._study_days(first)
        ]
        days += [row.record.days_left for row in self.factors if row.record.days_left is not None]
        return max(min(days), 0) if days else None

    @property
    def next_due(self) -> str:
        return Record(days_left=self.days_left).next_due

    @property
    def newest(self) -> int:
        """The latest study day on which something that is due fell due."""
        due = self._not_buried(self._factor_cards).due(self.day, self.now)
        factors = due.aggregate(on=Max("due_day"), at=Max("due_at"))
        return max(self._study_days(self._due_words) + self._study_days(factors), default=0)

    def _study_days(self, when: Mapping[str, Any]) -> list[int]:
        days = (when["on"], when["at"] and self.track.owner.study_day(when["at"]))
        return [day for day in days if day]

    def _not_buried(self, cards: CardQuerySet) -> CardQuerySet:
        return cards.not_buried(self.track.owner_id, self.day)

    @property
    def _factor_cards(self) -> CardQuerySet:
        return Card.objects.filter(item__ticks__track=self.track)

    def _cards_in(self, **decks: object) -> CardQuerySet:
        entries = DeckItem.objects.filter(deck__areas__track=self.track, **decks)
        return Card.objects.filter(item__in=entries.values("item"), variant__in=Direction.values)

    @cached_property
    def _cards(self) -> CardQuerySet:
        return self._cards_in()

    @cached_property
    def _offered(self) -> CardQuerySet:
        return self._cards_in(deck__paused=False).exclude(review_deck=None)

    @cached_property
    def _word_totals(self) -> dict[str, Any]:
        return self._cards.aggregate(
            words=Count("item", distinct=True),
            reviews=Sum("reviews", default=0),
        )

    @cached_property
    def _due_words(self) -> dict[str, Any]:
        due = self._not_buried(self._offered).due(self.day, self.now)
        return due.aggregate(
            count=Count("item", distinct=True), on=Max("due_day"), at=Max("due_at")
        )


def overviews(learner: Learner, now: datetime) -> list[Overview]:
    """The starred track first."""
    return [Overview(track, now) for track in learner.tracks.select_related("policy")]
