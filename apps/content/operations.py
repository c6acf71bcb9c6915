"""Writes to items and decks alone. What must keep cards in step is in `memory.operations`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from operator import attrgetter
from typing import Any

from django.db.models import Max

from apps.accounts.models import Learner

from .batches import BATCH_SIZE, batches
from .bulk import insert_numbered_rows, insert_rows, new_uuids, ready
from .drafts import ItemDraft, joined_tags
from .limits import MAX_ACCEPTED_ANSWERS, MAX_ACCEPTED_LENGTH
from .models import Deck, DeckItem, Direction, Item
from .models.items import highest_number
from .numbers import MAX_WANTED_NUMBER, number_after

DRAFT_FIELDS = (
    *("front", "back", "reading", "accepted", "accepted_fronts", "hooks"),
    *("notes", "tags", "origin", "run_id", "faces", "choices", "rubric", "search_text"),
)


@dataclass(frozen=True)
class ItemRows:
    """Drafts as columns. Working these out is half the cost of saving them, and needs no lock."""

    fingerprints: list[int]
    columns: dict[str, list[Any]]
    """Most fields are empty in every draft, and are left to their default. An importer may add
    `number`, `created_at` and `edited_at`."""

    @classmethod
    def of(cls, drafts: Sequence[ItemDraft]) -> "ItemRows":
        columns = {name: list(map(attrgetter(name), drafts)) for name in DRAFT_FIELDS}
        if any(columns["tags"]):
            columns["tags"] = list(map(joined_tags, columns["tags"]))
        columns = {name: values for name, values in columns.items() if any(values)}
        columns["uuid"] = new_uuids(len(drafts))
        return cls([draft.fingerprint for draft in drafts], columns)

    def only(self, places: Sequence[int]) -> "ItemRows":
        if len(places) == len(self.fingerprints):
            return self
        columns = {name: [values[i] for i in places] for name, values in self.columns.items()}
        return ItemRows([self.fingerprints[i] for i in places], columns)


def insert_items(*, owner: Learner, rows: ItemRows, now: datetime, **shared: Any) -> list[int]:
    """Makes every item, and returns their ids in order. Call it under the owner's lock."""
    if not rows.fingerprints:
        return []
    wanted = rows.columns.get("number") or [0] * len(rows.fingerprints)
    columns = rows.columns | {"number": _free_numbers(owner, wanted, now)}
    names = ("fingerprint", *columns)
    values = ready(Item, names, zip(rows.fingerprints, *columns.values(), strict=True))
    return insert_numbered_rows(
        Item, names, values, owner_id=owner.pk, created_at=now, edited_at=now, **shared
    )


def _free_numbers(owner: Learner, wanted: Sequence[int], now: datetime) -> list[int]:
    """Each item gets the number that it wants, unless another has that, even in the bin."""
    free = {number for number in wanted if 0 < number <= MAX_WANTED_NUMBER}
    highest = highest_number(owner.pk)
    for batch in batches([number for number in free if number <= highest]):
        taken = Item.with_bin.filter(owner=owner, number__in=batch)
        free.difference_update(taken.values_list("number", flat=True))
    fresh = count(number_after(max([highest, *free]), now))
    numbers = []
    for number in wanted:
        numbers.append(number if number in free else next(fresh))
        free.discard(number)
    return numbers


def items_by_fingerprint(
    owner: Learner, fingerprints: Sequence[int], kind: Item.Kind = Item.Kind.WORD
) -> dict[int, int]:
    """The ids of those that the learner has, and perhaps of more."""
    own = owner.items.filter(kind=kind).values_list("fingerprint", "id")
    # For a long list, reading all the learner's items is quicker than asking for each.
    return dict(own if len(fingerprints) > BATCH_SIZE else own.filter(fingerprint__in=fingerprints))


def find_or_create_items(
    *,
    owner: Learner,
    drafts: Sequence[ItemDraft] | ItemRows,
    kind: Item.Kind,
    languages: tuple[str, str],
    now: datetime,
    known: dict[int, int] | None = None,
) -> list[int]:
    """The item id of each draft, in order. Call it under the owner's lock.

    For a run of batches, ask `items_by_fingerprint` once and pass that as `known`. It is added to.
    """
    rows = drafts if isinstance(drafts, ItemRows) else ItemRows.of(drafts)
    ids = items_by_fingerprint(owner, rows.fingerprints, kind) if known is None else known
    missing: dict[int, int] = {}
    for place, fingerprint in enumerate(rows.fingerprints):
        if fingerprint not in ids:
            missing.setdefault(fingerprint, place)
    made = insert_items(
        owner=owner,
        rows=rows.only(list(missing.values())),
        now=now,
        kind=kind,
        front_language=languages[0],
        back_language=languages[1],
    )
    ids.update(zip(missing, made, strict=True))
    return [ids[fingerprint] for fingerprint in rows.fingerprints]


def append_entries(*, deck: Deck, item_ids: Iterable[int]) -> list[int]:
    """Puts items at the end of the deck, and returns those it did not hold yet."""
    joining = dict.fromkeys(item_ids)
    # An item newer than any that is in a deck, as most of an import is, is not in this one.
    newest = DeckItem.with_bin.aggregate(newest=Max("item_id", default=0))["newest"]
    entries, held = DeckItem.with_bin.values_list("item", "deck"), set()
    for batch in batches([item_id for item_id in joining if item_id <= newest]):
        for item_id, deck_id in entries.filter(item__in=batch):
            held.add(item_id)
            if deck_id == deck.pk:
                del joining[item_id]
    last = deck.entries.aggregate(last=Max("position", default=0))["last"]
    insert_rows(DeckItem, ("position", "item"), enumerate(joining, last + 1), deck_id=deck.pk)
    for batch in batches(held.intersection(joining)):
        deck.entries.filter(item__in=batch).update(is_extra=True)
    return list(joining)


def accept_answer(*, item: Item, direction: str, answer: str) -> bool:
    """Keeps an answer as right for that direction. False if the item has no room for it."""
    if direction in item.faces and direction not in Direction.values:
        accepted = item.faces[direction].setdefault("accepted", [])
    else:
        accepted = item.accepted_fronts if direction == Direction.REVERSE else item.accepted
    if answer not in accepted:
        if len(answer) > MAX_ACCEPTED_LENGTH or len(accepted) >= MAX_ACCEPTED_ANSWERS:
            return False
        accepted.append(answer)
        item.save()
    return True
