"""The bin as its page shows it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from apps.accounts.models import Learner
from apps.content.models import BinEntry, DeckItem, Item
from apps.memory.models import Card

ITEMS_NAMED = 5


@dataclass(frozen=True)
class Removal:
    entry: BinEntry
    items: int
    shared: int
    """How many of the items are still in some other deck."""
    cards: int
    """Those that went without their items."""
    examples: list[Item]


def entries_of(learner: Learner) -> QuerySet[BinEntry]:
    return learner.bin_entries.filter(emptied=False).order_by("-id")


def removals(entries: Iterable[BinEntry]) -> list[Removal]:
    entries = list(entries)
    places = DeckItem.with_bin.filter(bin_entry__in=entries)
    counted = places.values_list("bin_entry").annotate(
        items=Count("item", distinct=True),
        shared=Count("item", distinct=True, filter=Q(item__bin_entry=None)),
    )
    counts = {pk: (items, shared) for pk, items, shared in counted}
    lone_cards = Card.with_bin.filter(bin_entry__in=entries, item__bin_entry=None)
    cards = Counter(lone_cards.values_list("bin_entry", flat=True))

    examples: dict[int | None, dict[Item, None]] = {entry.pk: {} for entry in entries}
    number = Window(RowNumber(), partition_by="bin_entry", order_by="id")
    for rows in (places.filter(bin_entry__kind=BinEntry.Kind.ITEMS), lone_cards):
        first = rows.alias(number=number).filter(number__lte=ITEMS_NAMED)
        for row in first.select_related("item").order_by("id"):
            examples[row.bin_entry_id][row.item] = None
    return [
        Removal(entry, *counts.get(entry.pk, (0, 0)), cards[entry.pk], list(examples[entry.pk]))
        for entry in entries
    ]
