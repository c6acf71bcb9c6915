"""The tree of decks as the Library shows it."""

from collections.abc import Mapping
from dataclasses import dataclass

from apps.content.outline import Node
from apps.content.search import fold
from apps.leitner.deck_counts import DeckCounts

MAX_DECKS_UNFOLDED = 30
"""In a larger library, a parent is folded until the learner opens it."""
MAX_FOUND = 100


@dataclass(frozen=True)
class Branch:
    counts: DeckCounts
    name: str
    can_fold: bool = False
    shown: tuple["Branch", ...] = ()
    """Its children, unless it is folded."""


class DeckTree:
    def __init__(self, counts: Mapping[int, DeckCounts], *, find: str = "") -> None:
        self._counts, self.find = counts, find.strip()
        self.in_use = [each for each in counts.values() if not each.deck.archived]
        self.has_decks = bool(counts)
        self.is_large = len(self.in_use) > MAX_DECKS_UNFOLDED

    @property
    def archived(self) -> list[DeckCounts]:
        """Without those that are inside another of them."""
        archived = (each for each in self._counts.values() if each.deck.archived)
        return [each for each in archived if not (each.deck.parent and each.deck.parent.archived)]

    @property
    def branches(self) -> list[Branch]:
        """Those at the top or, with something to find, those whose names have it."""
        if not self.find:
            return [self._branch(each.deck) for each in self.in_use if not each.deck.parent]
        words = fold(self.find).split()
        found = (e for e in self._counts.values() if all(w in fold(e.deck.name) for w in words))
        return [Branch(each, each.deck.name) for each in found][:MAX_FOUND]

    def inside(self, deck_id: int) -> list[Branch]:
        children = self._counts[deck_id].deck.children
        return [Branch(self._counts[each.pk], each.short_name) for each in children]

    def _branch(self, deck: Node) -> Branch:
        children = [each for each in deck.children if not each.archived]
        is_folded = self.is_large if deck.folded is None else deck.folded
        shown = () if is_folded else tuple(map(self._branch, children))
        return Branch(self._counts[deck.pk], deck.short_name, bool(children), shown)
