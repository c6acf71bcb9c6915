"""Each deck's figures, with those of all beneath it. Due and new are what Study these finds.

A card is first counted for the deck that offers it, which an index can do. Any items that are in
several decks then set the sums right.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, Exists, Func, IntegerField, OuterRef, QuerySet, Subquery

from apps.content.models import Deck, DeckItem, Direction
from apps.content.outline import Node
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .workload import Workload

STEPS_TO_LEARN = 4
"""From box 1 to box 5, which is a wait of 16 days."""

Holders = Mapping[int, tuple[Node, ...]]
"""By item id."""

# Building a query takes longer than running it, so what is the same for everyone is built once.
_COUNT = Func(template="COUNT(*)", output_field=IntegerField())
_EXTRA_ENTRIES = DeckItem.with_bin.filter(is_extra=True)
_SIZES_AND_NEW = Deck.objects.values_list(
    "id",
    Subquery(DeckItem.with_bin.filter(deck=OuterRef("pk")).values(count=_COUNT)),
    Subquery(Card.with_bin.filter(review_deck=OuterRef("pk")).new().values(count=_COUNT)),
    Exists(_EXTRA_ENTRIES.filter(deck=OuterRef("pk"))),
)
_OFFERED = Card.with_bin.filter(review_deck__isnull=False)  # No deck offers one in the bin.
_PLACES = Card.with_bin.values_list("status", "review_deck")


@dataclass(slots=True)
class DeckCounts:
    deck: Node
    items: int = 0
    due: int = 0
    new: int = 0
    past_limits: int = 0
    """Those of the due that the limits of decks keep out of today's review."""

    @property
    def due_today(self) -> int:
        return self.due - self.past_limits

    def add(self, other: "DeckCounts") -> None:
        self.items += other.items
        self.due += other.due
        self.new += other.new
        self.past_limits += other.past_limits


def deck_counts(workload: Workload) -> dict[int, DeckCounts]:
    """By deck id, in the order of the tree. An item in two decks counts once above them."""
    counts = {pk: DeckCounts(node) for pk, node in workload.outline.items()}
    if not counts:
        return counts
    owner, day = workload.learner.pk, workload.day
    buried = Counter(_PLACES.filter(owner=owner, buried_until__gt=day))
    cards = _OFFERED.exclude(id__in=workload.buried) if buried else _OFFERED
    due_cards = cards.filter(workload.has_no_sibling_seen, owner=owner).due(day, workload.now)
    due = dict(due_cards.values_list("review_deck").annotate(count=Count("*")))
    past_limits = Counter(workload.past_deck_limits.values())
    sharing, new_status = [], Card.Status.NEW.value
    for pk, size, new, has_extra in _SIZES_AND_NEW.filter(owner=owner):
        if has_extra:
            sharing.append(pk)
        if each := counts.get(pk):
            each.items, each.new = size, new - buried.get((new_status, pk), 0)
            each.due, each.past_limits = due.get(pk, 0), past_limits.get(pk, 0)
    for each in reversed(counts.values()):  # Children come before their parents.
        if (parent := each.deck.parent) and parent.archived == each.deck.archived:
            counts[parent.pk].add(each)
    if sharing:
        shared = _EXTRA_ENTRIES.filter(deck__in=sharing).values_list("item", flat=True)
        holders = _in_several_decks(shared, workload)
        _count_items_once(counts, holders)
        new_cards = cards.new().filter(item__in=shared)
        for node, more in _held_elsewhere(due_cards.filter(item__in=shared), holders).items():
            counts[node.pk].due += more
        for node, more in _held_elsewhere(new_cards, holders).items():
            counts[node.pk].new += more
    return counts


def percent_learnt(workload: Workload) -> dict[int, int]:
    """By the id of each deck that offers cards, or is above one that does.

    A card counts a quarter for each box that it has climbed, and in full once it is mastered.
    """
    reached: Counter[int] = Counter()
    offered: Counter[int] = Counter()
    cards = _OFFERED.filter(review_deck__in=Deck.objects.filter(owner=workload.learner.pk))
    groups = cards.values_list("review_deck", "status", "box").annotate(Count("id"))
    for pk, status, box, count in groups:
        if status == Card.Status.SUSPENDED or pk not in workload.outline:
            continue
        steps = STEPS_TO_LEARN if status == Card.Status.MASTERED else max(box - 1, 0)
        for node in workload.outline[pk].path:
            offered[node.pk] += count
            reached[node.pk] += count * min(steps, STEPS_TO_LEARN)
    return {pk: 100 * reached[pk] // (STEPS_TO_LEARN * count) for pk, count in offered.items()}


def _in_several_decks(shared: QuerySet[DeckItem, int], workload: Workload) -> Holders:
    holders = defaultdict(list)
    for item, deck in DeckItem.objects.filter(item__in=shared).values_list("item", "deck"):
        if node := workload.outline.get(deck):
            holders[item].append(node)
    return {item: tuple(nodes) for item, nodes in holders.items() if len(nodes) > 1}


def _count_items_once(counts: Mapping[int, DeckCounts], holders: Holders) -> None:
    for nodes, items in Counter(holders.values()).items():
        above = (each for node in nodes for each in node.path if each.archived == node.archived)
        for node, times in Counter(above).items():
            counts[node.pk].items -= items * (times - 1)


def _held_elsewhere(cards: CardQuerySet, holders: Holders) -> Counter[Node]:
    """How many of the cards each deck asks, besides those that it or one beneath it offers."""
    rows = cards.values_list("item", "variant", "review_deck")
    alike = Counter((holders.get(item, ()), variant, deck) for item, variant, deck in rows)
    found: Counter[Node] = Counter()
    for (nodes, variant, deck), count in alike.items():
        if offering := next((node for node in nodes if node.pk == deck), None):
            asking = {each for node in nodes if _asks(node, variant) for each in node.path}
            found.update(dict.fromkeys(asking.difference(offering.path), count))
    return found


def _asks(deck: Node, variant: str) -> bool:
    is_asked = variant not in Direction.values or deck.asks in (variant, Deck.Asks.BOTH)
    return is_asked and not (deck.paused or deck.archived)
