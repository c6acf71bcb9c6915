"""Daily limits that decks set. A deck's limit counts the cards of all beneath it too."""

from collections.abc import Callable, Mapping

from apps.content.outline import Node


class DeckLimits:
    """One kind of limit, and what is left of it today. Decks are given by id."""

    def __init__(
        self,
        outline: Mapping[int, Node],
        limit_of: Callable[[Node], int | None],
        used: Mapping[int, int],
    ) -> None:
        self.limits = {
            pk: limit for pk, node in outline.items() if (limit := limit_of(node)) is not None
        }
        self.left = dict(self.limits)
        self.over: dict[int, tuple[int, ...]] = {}
        """For each deck that is under any limit, the decks that set them."""
        for pk, node in outline.items() if self.limits else ():
            if setters := tuple(each.pk for each in node.path if each.pk in self.limits):
                self.over[pk] = setters
        for deck, count in used.items():
            self.take(deck, count)

    def room(self, deck: int) -> int:
        """For a deck that is under a limit."""
        return min(self.left[each] for each in self.over[deck])

    def take(self, deck: int, count: int = 1) -> None:
        for each in self.over.get(deck, ()):
            self.left[each] = max(self.left[each] - count, 0)

    def is_closed(self, deck: int) -> bool:
        return any(self.limits[each] == 0 for each in self.over.get(deck, ()))
