"""Which new cards the daily review lets in."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from django.db.models import Exists, OuterRef

from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .workload import Workload, first_of_each_item


class Allowance:
    """A deck is held to its own limit and those above it. Decks under none share the learner's.

    `extra` sets all of them aside, for a learner who asks for that many more.
    """

    def __init__(self, workload: Workload, extra: int | None) -> None:
        self.decks = workload.new_limits()
        if extra is not None:
            self.shared = extra
        elif workload.catch_up_days:
            self.shared = 0
        else:
            limit = workload.lightened(workload.settings.new_per_day)
            self.shared = limit - workload.introduced_by_shared_limit
        if extra is not None or workload.catch_up_days:
            self.decks.over.clear()

    def room(self, deck: int) -> int:
        return self.decks.room(deck) if deck in self.decks.over else max(self.shared, 0)

    def take(self, deck: int, count: int = 1) -> None:
        if deck in self.decks.over:
            self.decks.take(deck, count)
        else:
            self.shared -= count


class Intake:
    def __init__(
        self, workload: Workload, *, extra: int | None = None, follows_reviews: bool = True
    ) -> None:
        self.workload = workload
        self.follows_reviews = follows_reviews
        self.extra = extra

    def next_cards(
        self, count: int, *, after: Sequence[Card] = (), besides_items: Collection[int] = ()
    ) -> dict[int, int]:
        """Card ids by item id, to follow some new cards that are issued but not yet answered.

        Decks at the top take turns: the one that has brought the fewest new cards today is next.
        Those beneath one come in the order of their names, as chapters do.
        """
        chosen: dict[int, int] = {}
        if count <= 0:
            return chosen
        allowance, brought = Allowance(self.workload, self.extra), Counter[int]()
        in_hand = Counter(card.review_deck_id for card in after if card.review_deck_id)
        for deck, number in (self.workload.introduced + in_hand).items():
            brought[self._top_of(deck)] += number
        if self.extra is None:  # Otherwise the caller has counted them.
            for deck, number in in_hand.items():
                allowance.take(deck, number)
        waiting = defaultdict(list)
        for deck in self._decks_with_new:
            waiting[self._top_of(deck)].append(deck)
        queues: dict[int, dict[int, int]] = {}
        while waiting and len(chosen) < count:
            top = min(waiting, key=lambda each: (brought[each], each))
            deck, item_id = waiting[top][0], None
            if allowance.room(deck):
                if deck not in queues:
                    cards = self._new_cards.filter(review_deck=deck).order_by("id")
                    queues[deck] = first_of_each_item(cards, count, besides=besides_items)
                item_id = next((each for each in queues[deck] if each not in chosen), None)
            if item_id is not None:
                chosen[item_id] = queues[deck][item_id]
                allowance.take(deck)
                brought[top] += 1
            elif len(waiting[top]) > 1:
                del waiting[top][0]
            else:
                del waiting[top]
        return chosen

    @cached_property
    def count(self) -> int:
        """Items are counted, as only one card of each is asked on a day, and a due one first."""
        new = self._new_cards
        if self.follows_reviews:
            new = new.exclude(item__in=self.workload.due_cards.values("item"))
        allowance, total = Allowance(self.workload, self.extra), 0
        if not allowance.decks.limits:  # Then it need not be asked which decks have any.
            cards = new.filter(owner=self.workload.learner, review_deck__isnull=False)
            return _count_items(cards, at_most=max(allowance.shared, 0))
        under_same_limits = defaultdict(list)
        for deck in self._decks_with_new:
            under_same_limits[allowance.decks.over.get(deck)].append(deck)
        for decks in under_same_limits.values():
            if room := allowance.room(decks[0]):
                found = _count_items(new.filter(review_deck__in=decks), at_most=room)
                allowance.take(decks[0], found)
                total += found
        return total

    @property
    def has_more(self) -> bool:
        return bool(self._decks_with_new)

    def _top_of(self, deck: int) -> int:
        node = self.workload.outline.get(deck)
        return node.path[0].pk if node else deck

    @cached_property
    def _new_cards(self) -> CardQuerySet:
        return self.workload.without_held(Card.objects.new())

    @cached_property
    def _decks_with_new(self) -> list[int]:
        """In the order of the tree, and less those under a limit of none."""
        has_new = Exists(self._new_cards.filter(review_deck=OuterRef("pk")))
        found = set(self.workload.learner.decks.filter(has_new).values_list("id", flat=True))
        if not found:
            return []
        limits = self.workload.new_limits()
        return [pk for pk in self.workload.outline if pk in found and not limits.is_closed(pk)]


def _count_items(cards: CardQuerySet, *, at_most: int) -> int:
    return len(cards.values_list("item").distinct()[:at_most])
