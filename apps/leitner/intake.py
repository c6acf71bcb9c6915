"""Which new cards the daily review lets in."""

from functools import cached_property

from django.db.models import Exists, OuterRef

from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .workload import Workload


class Intake:
    """A deck with a limit of its own uses that; the others share the learner's.

    `extra` sets both aside, for a learner who asks for that many more.
    """

    def __init__(self, workload: Workload, *, extra: int | None = None) -> None:
        self.workload = workload
        self.extra = extra

    def next_card(self) -> Card | None:
        deck = next(filter(self._allowance, self._decks_with_new), None)
        if deck is None:
            return None
        return self._new_cards.filter(review_deck=deck).for_asking().order_by("id").first()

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
        """Decks take turns: the one that has brought the fewest new cards today is first."""
        has_new = Exists(self._new_cards.filter(review_deck=OuterRef("pk")))
        decks = self.workload.learner.decks.filter(has_new).exclude(new_per_day=0)
        return sorted(decks, key=lambda deck: (self.workload.introduced[deck.pk], deck.pk))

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
