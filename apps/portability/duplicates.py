"""Names the rows of a file that added nothing, because the deck has their item."""

from collections.abc import Iterable, Sequence

from apps.content.models import Deck
from apps.content.wording import shortened

from .outcomes import Skipped

_QUOTED_LENGTH = 60


class Duplicates:
    """Make it before the file's items join the deck."""

    def __init__(self, deck: Deck) -> None:
        self._held = set(deck.entries.values_list("item", flat=True))
        self._item_ids: list[int] = []

    def extend(self, item_ids: Sequence[int]) -> None:
        self._item_ids += item_ids

    def rows(self, unit: str, numbers: Sequence[int], fronts: Iterable[str]) -> list[Skipped]:
        """`numbers` and `fronts` are of the rows whose items it was given, in the same order."""
        if len(set(self._item_ids) - self._held) == len(self._item_ids):
            return []
        first_rows: dict[int, int] = {}
        found = []
        for item_id, number, front in zip(self._item_ids, numbers, fronts, strict=True):
            if item_id in self._held:
                reason = "is already in the deck"
            elif item_id in first_rows:
                reason = f"repeats {unit.lower()} {first_rows[item_id]}"
            else:
                first_rows[item_id] = number
                continue
            found.append(
                Skipped(f"{unit} {number}", f"“{shortened(front, _QUOTED_LENGTH)}” {reason}.")
            )
        return found
