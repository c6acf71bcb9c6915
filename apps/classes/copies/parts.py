"""Which of an original's items a copy has to look at, and in what parts. Keys are their UUIDs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from apps.content.models import Attachment, Deck
from apps.content.progress import batches_by_cost

from ..models import Copy
from ..queries import entries_shared_with

ITEMS_PER_PART = 200
DECKS_PER_PART = 30
MAX_ITEMS_AT_ONCE = 2000
# Copying this much of a picture or sound takes about as long as copying an item.
BYTES_PER_ITEM = 20_000


def keys_to_add(original: Deck, copy: Copy) -> list[UUID]:
    taken = set(copy.taken.values_list("key", flat=True))
    entries = entries_shared_with(original).order_by("deck", "position")
    keys = dict.fromkeys(entries.values_list("item__uuid", flat=True))
    return [key for key in keys if key not in taken]


def keys_to_update(marks: Mapping[UUID, str], taken: Mapping[UUID, str]) -> list[UUID]:
    """The changed, the added and then the removed, so that parts end as the whole would.

    An added word may read as a changed one did, or be a removed one that was typed in again.
    """
    return [
        *(key for key, mark in marks.items() if taken.get(key, mark) != mark),
        *(key for key in marks if key not in taken),
        *(key for key in taken if key not in marks),
    ]


def is_large(original: Deck, keys: Sequence[UUID], *, decks: int) -> bool:
    """`decks` is how many there are to make, move or remove."""
    if len(keys) > MAX_ITEMS_AT_ONCE or decks > DECKS_PER_PART:
        return True
    return sum(cost for _, cost in _costs(original, keys)) > MAX_ITEMS_AT_ONCE


def parts_of(original: Deck, keys: Sequence[UUID]) -> Iterator[list[UUID]]:
    return batches_by_cost(_costs(original, keys), ITEMS_PER_PART)


def _costs(original: Deck, keys: Sequence[UUID]) -> Iterator[tuple[UUID, float]]:
    sizes: Counter[UUID] = Counter()
    attachments = Attachment.objects.filter(item__in=entries_shared_with(original).values("item"))
    for key, size in attachments.values_list("item__uuid", "media__size"):
        sizes[key] += size
    return ((key, 1 + sizes[key] / BYTES_PER_ITEM) for key in keys)
