from dataclasses import dataclass

from apps.leitner.deck_counts import DeckCounts, deck_counts, percent_learnt
from apps.leitner.workload import Workload

MAX_TILES = 12
MAX_DECKS_IN_A_TILE = 3


@dataclass(frozen=True)
class DeckTile:
    counts: DeckCounts
    inside: list[DeckCounts]
    """Those of its children that have most due."""
    percent: int | None


@dataclass(frozen=True)
class DeckShelf:
    tiles: list[DeckTile]
    decks: int
    """How many the Library has, less the archived."""


def deck_shelf(workload: Workload) -> DeckShelf:
    """Decks at the top of the tree, those with the most due first."""
    counts = deck_counts(workload)
    in_use = [each for each in counts.values() if not each.deck.archived]
    tiles, learnt = [], percent_learnt(workload)
    for top in _most_due_first([each for each in in_use if not each.deck.parent])[:MAX_TILES]:
        inside = [counts[each.pk] for each in top.deck.children if counts[each.pk].due]
        tiles.append(
            DeckTile(top, _most_due_first(inside)[:MAX_DECKS_IN_A_TILE], learnt.get(top.deck.pk))
        )
    return DeckShelf(tiles, len(in_use))


def _most_due_first(decks: list[DeckCounts]) -> list[DeckCounts]:
    return sorted(decks, key=lambda each: (each.deck.paused, -each.due))
