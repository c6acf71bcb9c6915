"""Reading the words of some decks, and the marks of an original's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple
from uuid import UUID

from apps.content.batches import batches
from apps.content.drafts import ItemDraft
from apps.content.models import Deck, DeckItem, Item

from ..privacy import shared_word
from .merging import marks_of
from .subdecks import TOP

PLAIN_FIELDS = ("front", "back", "reading", "notes", "origin", "faces", "rubric")
ANSWER_FIELDS = ("accepted", "accepted_fronts", "choices")
BEFORE_PLACE = "|"


class Word(NamedTuple):
    pk: int
    key: UUID
    draft: ItemDraft
    positions: dict[int, int]
    """By the id of each of the decks that holds it."""


def words_in(deck_ids: Collection[int], item_ids: Iterable[int] | None = None) -> Iterator[Word]:
    """Each once, in the decks' order, and without the runs that wrote them."""
    entries = DeckItem.objects.values_list("deck", "position", "item")
    if item_ids is None:
        rows = list(entries.filter(deck__in=deck_ids))
    else:  # Given the decks too, SQLite might read all their entries for each part of a job.
        rows = [row for batch in batches(item_ids) for row in entries.filter(item__in=batch)]
    positions: dict[int, dict[int, int]] = defaultdict(dict)
    for deck, position, item in sorted(row for row in rows if row[0] in deck_ids):
        positions[item][deck] = position
    items = Item.objects.values("id", "uuid", "tags", "hooks", *PLAIN_FIELDS, *ANSWER_FIELDS)
    for batch in batches(positions):
        found = {row["id"]: row for row in items.filter(id__in=batch)}
        for row in (found[pk] for pk in batch if pk in found):
            fields: dict[str, Any] = {name: row[name] for name in PLAIN_FIELDS}
            fields |= {name: tuple(row[name]) for name in ANSWER_FIELDS}
            draft = ItemDraft(tags=tuple(row["tags"].split()), hooks=row["hooks"], **fields)
            yield Word(row["id"], row["uuid"], draft, positions[row["id"]])


class Shared(NamedTuple):
    pk: int
    draft: ItemDraft
    positions: dict[str, int]
    """By the key of each deck that holds it."""

    @property
    def place_mark(self) -> str:
        """It ends the word's marks, and is empty for one that only the original itself holds."""
        if list(self.positions) == [TOP]:
            return ""
        keys = " ".join(sorted(self.positions))
        return BEFORE_PLACE + blake2b(keys.encode(), digest_size=6).hexdigest()


def shared_words(
    originals: Mapping[str, Deck], keys: Collection[UUID] | None = None
) -> Iterator[tuple[UUID, Shared]]:
    """All of them, or those with these UUIDs."""
    key_of = {deck.pk: key for key, deck in originals.items()}
    chosen = Item.objects.filter(uuid__in=keys or ()).values_list("id", flat=True)
    for word in words_in(key_of, None if keys is None else chosen):
        positions = {key_of[deck]: position for deck, position in word.positions.items()}
        yield word.key, Shared(word.pk, shared_word(word.draft), positions)


def marks_now(originals: Mapping[str, Deck]) -> dict[UUID, str]:
    return {key: marks_of(word.draft) + word.place_mark for key, word in shared_words(originals)}


def without_place(marks: str) -> str:
    return marks.partition(BEFORE_PLACE)[0]
