"""What the daily review has for a learner right now. Nothing here is stored."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from math import ceil
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from apps.accounts.models import Learner
from apps.content.outline import Node, outline_of
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .days_off.calendar import Calendar
from .days_off.load import days_until_next
from .days_off.queries import asked_today, calendar_of
from .deck_limits import DeckLimits
from .models import ReviewSettings, settings_of

CATCH_UP_PERIODS = (3, 7, 14)

_IDS = Card.with_bin.values_list("id", flat=True)
_ITEMS = Card.objects.values_list("item", flat=True)


def first_of_each_item(
    cards: CardQuerySet, count: int, *, besides: Collection[int] = ()
) -> dict[int, int]:
    """The ids of the first cards, in their order, by item id. `besides` are items to pass over."""
    found: dict[int, int] = {}
    while (wanted := count - len(found)) > 0:
        rows = cards.exclude(item__in=[*besides, *found]).values_list("item", "id")[:wanted]
        for item_id, card_id in rows:
            found.setdefault(item_id, card_id)
        if len(rows) < wanted:
            break
    return found


class Workload:
    """Each figure is queried when it is first asked for, and then kept.

    A learner who has flown west may have answers dated after today. They count as today's.
    For a day to come, `earlier_items` are those that the days before it will have asked.
    """

    def __init__(
        self, learner: Learner, now: datetime, *, earlier_items: Collection[int] = ()
    ) -> None:
        self.learner = learner
        self.now = now
        self.earlier_items = frozenset(earlier_items)
        self.day = learner.study_day(now)

    @cached_property
    def settings(self) -> ReviewSettings:
        return settings_of(self.learner)

    @cached_property
    def calendar(self) -> Calendar:
        return calendar_of(self.settings, self.day)

    def lightened(self, limit: int) -> int:
        """What a light day, or a day off, leaves of a daily limit."""
        return ceil(limit * self.calendar.effort(self.day))

    @cached_property
    def outline(self) -> dict[int, Node]:
        return outline_of(self.learner.pk)

    @property
    def cards(self) -> CardQuerySet:
        """Those that some deck offers to the daily review."""
        return Card.objects.filter(owner=self.learner, review_deck__isnull=False)

    @cached_property
    def due_despite_deck_limits(self) -> CardQuerySet:
        return self.without_held(asked_today(self.cards, self.calendar, self.day, self.now))

    @cached_property
    def due_cards(self) -> CardQuerySet:
        cards, (let_in, waiting) = self.due_despite_deck_limits, self._sifted_by_deck_limits
        if len(waiting) <= len(let_in):  # The shorter list is the one to send.
            return cards.exclude(id__in=waiting) if waiting else cards
        is_free = ~Q(review_deck__in=set(waiting.values())) | Q(last_day__gte=self.day)
        return cards.filter(is_free | Q(id__in=let_in))

    @property
    def past_deck_limits(self) -> dict[int, int]:
        """The due cards that wait for another day: their decks' ids, by their own."""
        return self._sifted_by_deck_limits[1]

    @cached_property
    def _sifted_by_deck_limits(self) -> tuple[dict[int, int], dict[int, int]]:
        """The most overdue are let in. A card that was seen today has had its place already."""
        let_in: dict[int, int] = {}
        waiting: dict[int, int] = {}
        if all(node.reviews_per_day is None for node in self.outline.values()):
            return let_in, waiting
        limits = self.review_limits()
        cards = self.due_despite_deck_limits.filter(review_deck__in=limits.over)
        cards = cards.exclude(last_day__gte=self.day).most_overdue_first(self.day)
        first, siblings = {}, []
        for pk, item, deck in cards.values_list("id", "item", "review_deck"):
            if item in first:
                siblings.append((pk, deck))  # Only one card of an item is asked on a day.
            elif item not in self.earlier_items:
                first[item] = (pk, deck)
        for pk, deck in [*first.values(), *siblings]:
            if limits.room(deck):
                limits.take(deck)
                let_in[pk] = deck
            else:
                waiting[pk] = deck
        return let_in, waiting

    def review_limits(self) -> DeckLimits:
        return self._deck_limits("reviews_per_day", used=self._answered - self.introduced)

    def new_limits(self) -> DeckLimits:
        return self._deck_limits("new_per_day", used=self.introduced)

    def _deck_limits(self, name: str, used: Counter[int]) -> DeckLimits:
        def limit_of(node: Node) -> int | None:
            limit: int | None = getattr(node, name)
            return limit and self.lightened(limit)

        return DeckLimits(self.outline, limit_of, used)

    def without_held(self, cards: CardQuerySet) -> CardQuerySet:
        """Less the buried. And once one card of an item is seen, its others wait until tomorrow."""
        return cards.filter(self.has_no_sibling_seen, ~Q(id__in=self.buried))

    @cached_property
    def buried(self) -> QuerySet[Card, int]:
        """Their ids."""
        return _IDS.filter(owner=self.learner.pk, buried_until__gt=self.day)

    @cached_property
    def has_no_sibling_seen(self) -> Q:
        seen = _ITEMS.filter(owner=self.learner.pk, last_day__gte=self.day)
        return Q(last_day__gte=self.day) | ~Q(item__in=seen)

    def most_overdue(
        self, count: int, *, besides_cards: Collection[int] = (), besides_items: Collection[int]
    ) -> dict[int, int]:
        """Card ids by item id."""
        ranked = self.due_cards.exclude(id__in=besides_cards).most_overdue_first(self.day)
        return first_of_each_item(ranked, count, besides=besides_items)

    @cached_property
    def _due_in_all(self) -> Mapping[str, Any]:
        return self.due_cards.aggregate(
            count=Count("*"), items=Count("item", distinct=True), newest=Max("due_day", default=0)
        )

    @property
    def due_items(self) -> int:
        """As many as will be asked, since an item's other cards wait for tomorrow."""
        return int(self._due_in_all["items"])

    @property
    def due(self) -> int:
        return int(self._due_in_all["count"])

    @property
    def newest_due_day(self) -> int:
        return int(self._due_in_all["newest"])

    @cached_property
    def held(self) -> int:
        """Those that wait because another card of their item was seen."""
        due = asked_today(self.cards, self.calendar, self.day, self.now)
        due = due.not_buried(self.learner.pk, self.day)
        return due.count() - self.due - len(self.past_deck_limits)

    @cached_property
    def days_until_next(self) -> int | None:
        """How long until a card is due, for a learner who has none now."""
        return days_until_next(self.cards, self.calendar, self.day)

    @cached_property
    def _seen_today(self) -> Sequence[tuple[int, int | None, int | None, int]]:
        """What has been done stays done, though its deck is paused or it goes to the bin."""
        seen = Card.with_bin.filter(
            owner=self.learner, last_day__gte=self.day, counted_for__isnull=False
        )
        groups = seen.values_list("counted_for", "counted_for__new_per_day", "first_day")
        return list(groups.annotate(Count("id")))

    @property
    def done(self) -> int:
        return self._answered.total()

    @cached_property
    def _answered(self) -> Counter[int]:
        answered: Counter[int] = Counter()
        for deck, *_, count in self._seen_today:
            answered[deck] += count
        return answered

    @cached_property
    def introduced(self) -> Counter[int]:
        """How many cards were new today, by deck id."""
        introduced: Counter[int] = Counter()
        for deck, _, first_day, count in self._seen_today:
            if first_day and first_day >= self.day:
                introduced[deck] += count
        return introduced

    @property
    def introduced_by_shared_limit(self) -> int:
        sharing = {deck for deck, own_limit, *_ in self._seen_today if own_limit is None}
        return sum(self.introduced[deck] for deck in sharing - self.new_limits().over.keys())

    @property
    def reviewed(self) -> int:
        return self.done - self.introduced.total()

    @property
    def catch_up_days(self) -> int:
        """The days left of a plan to catch up, today included."""
        until = self.settings.catch_up_until
        return max(until.toordinal() - self.day + 1, 0) if until else 0

    def limit_to_catch_up_in(self, days: int) -> int:
        """An even share of all that falls due in those days. Today's answers do not change it."""
        coming = (
            self.cards.active().filter(due_day__lt=self.day + days).exclude(last_day__gte=self.day)
        )
        return max(self.settings.daily_limit, ceil((coming.count() + self.reviewed) / days))

    @cached_property
    def limit(self) -> int:
        days = self.catch_up_days
        return self.lightened(
            self.limit_to_catch_up_in(days) if days else self.settings.daily_limit
        )

    @property
    def reviews_left(self) -> int:
        return max(self.limit - self.reviewed, 0)

    @cached_property
    def catch_up_offers(self) -> list[tuple[int, int]]:
        """Pairs of days and reviews a day, when the daily limit cannot keep up.

        A longer plan is offered only if its pace is gentler.
        """
        if self.catch_up_days or self.due <= self.settings.daily_limit:
            return []
        offers: list[tuple[int, int]] = []
        for days in CATCH_UP_PERIODS:
            pace = self.limit_to_catch_up_in(days)
            if not offers or pace < offers[-1][1]:
                offers.append((days, pace))
        return offers
