"""Changes to which decks hold items."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.models import BinEntry, Deck, DeckItem
from apps.content.tree import entries_in_tree
from apps.content.wording import counted
from apps.memory.operations.binning import join_removals, take_out, to_bin
from apps.memory.operations.items import move_items, share_items
from apps.memory.replay import item_batches

from .base import Change, Counts


@dataclass(frozen=True)
class Move(Change):
    title = "Moving"

    target_id: int
    source_id: int | None

    def batches(self, rows: QuerySet[Any]) -> Iterable[list[int]]:
        """Another scheduler replays their logs."""
        return item_batches(rows)

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        counts["changed"] += move_items(
            items=learner.items.filter(id__in=ids),
            source=learner.decks.get(pk=self.source_id) if self.source_id else None,
            target=learner.decks.get(pk=self.target_id),
            now=now,
        )

    def describe(self, counts: Counts) -> str:
        return f"Moved {counted(counts['changed'], 'card')} to {_name_of(self.target_id)}."


@dataclass(frozen=True)
class Share(Change):
    title = "Adding"

    target_id: int

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        target = learner.decks.get(pk=self.target_id)
        counts["changed"] += share_items(items=learner.items.filter(id__in=ids), target=target)

    def describe(self, counts: Counts) -> str:
        return f"Added {counted(counts['changed'], 'card')} to {_name_of(self.target_id)}."


@dataclass(frozen=True)
class Remove(Change):
    """From a deck and those beneath it or, with none, from every deck. It makes one removal."""

    title = "Deleting"

    source_id: int | None = None

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        source = learner.decks.get(pk=self.source_id) if self.source_id else None
        entries = (entries_in_tree(source) if source else DeckItem.objects).filter(item__in=ids)
        counts["changed"] += entries.values("item").distinct().count()
        name = source.name if source else ""
        part = to_bin(learner, BinEntry.Kind.ITEMS, name, now, lambda to: take_out(entries, to))
        add_to_removal(part, counts)

    def describe(self, counts: Counts) -> str:
        source = f" from {_name_of(self.source_id)}" if self.source_id else ""
        return f"Moved {counted(counts['changed'], 'card')}{source} to the bin."


def add_to_removal(part: BinEntry | None, counts: Counts) -> None:
    whole = join_removals(BinEntry.objects.filter(pk=counts["entry_id"]).first(), part)
    counts["entry_id"] = whole.pk if whole else 0


def _name_of(deck_id: int) -> str:
    return str(Deck.with_bin.filter(pk=deck_id).first() or "a deck that has gone")
