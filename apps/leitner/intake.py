"""Which new cards the daily review lets in."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

from django.db.models import Exists, OuterRef

from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .workload import Workload, first_of_each_item


class Intake:
    """A deck with a limit of its own uses that; the others share the learner's.

    `extra` sets both aside, for a learner who asks for that many more.
    """

    def __init__(self, workload: Workload, *, extra: int | None = None) -> None:
        self.workload = workload
        self.extra = extra

    def next_cards(
        self, count: int, *, after: Sequence[Card] = (), besides_items: Collection[int] = ()
    ) -> dict[int, int]:
        """Card ids by item id, to follow some new cards that are issued but not yet answered.

        Decks take turns: the one that has brought the fewest new cards today is next.
        """
        chosen: dict[int, int] = {}
        if count <= 0:
            return chosen
        taken = Counter(card.review_deck_id for card in after)
        decks, queues = list(self._decks_with_new), {}
        while decks and len(chosen) < count:
            deck = min(decks, key=lambda each: (self._brought(each, taken), each.pk))
            if not self._has_room(deck, taken, planned=len(chosen)):
                decks.remove(deck)
                continue
            if deck.pk not in queues:
                waiting = self._new_cards.filter(review_deck=deck).order_by("id")
                queues[deck.pk] = first_of_each_item(waiting, count, besides=besides_items)
            item_id = next((each for each in queues[deck.pk] if each not in chosen), None)
            if item_id is None:
                decks.remove(deck)
            else:
                chosen[item_id] = queues[deck.pk][item_id]
                taken[deck.pk] += 1
        return chosen

    def _brought(self, deck: Deck, taken: Counter[int | None]) -> int:
        return self.workload.introduced[deck.pk] + taken[deck.pk]

    def _has_room(self, deck: Deck, taken: Counter[int | None], *, planned: int) -> bool:
        if self.extra is not None:
            return planned < self.extra
        sharing = [each for each in self._decks_with_new if self._shares(each)]
        used = sum(taken[each.pk] for each in (sharing if self._shares(deck) else [deck]))
        return used < self._allowance(deck)

    @cached_property
    def count(self) -> int:
        shared = apart = 0
        for deck in filter(self._allowance, self._decks_with_new):
            allowance = self._allowance(deck)
            if not self._shares(deck):
                apart += self._count(deck, at_most=allowance)
            elif shared < allowance:
                shared += self._count(deck, at_most=allowance - shared)
        return shared + apart

    @property
    def has_more(self) -> bool:
        return bool(self._decks_with_new)

    def _count(self, deck: Deck, *, at_most: int) -> int:
        """Items are counted, as only one card of each comes in on a day."""
        waiting = self._new_cards.filter(review_deck=deck)
        return waiting.values("item").distinct()[:at_most].count()

    @cached_property
    def _new_cards(self) -> CardQuerySet:
        return self.workload.without_held(Card.objects.new())

    @cached_property
    def _decks_with_new(self) -> list[Deck]:
        has_new = Exists(self._new_cards.filter(review_deck=OuterRef("pk")))
        return list(self.workload.learner.decks.filter(has_new).exclude(new_per_day=0))

    def _shares(self, deck: Deck) -> bool:
        return deck.new_per_day is None or self.extra is not None

    def _allowance(self, deck: Deck) -> int:
        introduced = self.workload.introduced
        if self.extra is not None:
            return max(self.extra, 0)
        if self.workload.catch_up_days:
            return 0
        if deck.new_per_day is not None:
            return max(deck.new_per_day - introduced[deck.pk], 0)
        used = self.workload.introduced_by_shared_limit
        return max(self.workload.settings.new_per_day - used, 0)
