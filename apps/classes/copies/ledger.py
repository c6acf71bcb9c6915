"""A copy's record of what it last took from its original."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from uuid import UUID

from apps.content.batches import batches
from apps.content.bulk import insert_rows

from ..models import CopiedItem, Copy


@dataclass
class Ledger:
    """By the UUID of the original's item."""

    marks: dict[UUID, str] = field(default_factory=dict)
    item_ids: dict[UUID, int] = field(default_factory=dict)


def ledger_of(copy: Copy, keys: Collection[UUID] | None = None) -> Ledger:
    ledger = Ledger()
    taken = copy.taken.all() if keys is None else copy.taken.filter(key__in=keys)
    for key, item_id, marks in taken.order_by("id").values_list("key", "item", "marks"):
        ledger.marks[key] = marks
        if item_id:
            ledger.item_ids[key] = item_id
    return ledger


def record(
    *, copy: Copy, before: Ledger, marks: Mapping[UUID, str], added: Mapping[UUID, int]
) -> None:
    stale = {key for key, old in before.marks.items() if marks.get(key) != old or key in added}
    for batch in batches(stale):
        copy.taken.filter(key__in=batch).delete()
    item_ids = {**before.item_ids, **added}
    rows = (
        (key, item_ids.get(key), new)
        for key, new in marks.items()
        if key in stale or key not in before.marks
    )
    insert_rows(CopiedItem, ("key", "item", "marks"), rows, copy_id=copy.pk)
