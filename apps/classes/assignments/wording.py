"""A card counts only while it says what the teacher's said."""

from collections.abc import Collection

from apps.content.models import Item
from apps.lessons.creation.values import TidbitDraft

from ..copies.merging import marks_of
from ..models import CopiedItem, Copy


def is_as_set(item: Item, taken: CopiedItem) -> bool:
    return taken.marks.startswith(_wording_mark(item))


def altered(copy: Copy, keys: Collection[str]) -> list[CopiedItem]:
    """Those that the pupil has reworded, deleted or taken out of every deck."""
    taken = copy.taken.filter(key__in=keys).select_related("item")
    return [
        each
        for each in taken
        if each.item is None or each.item.bin_entry_id or not is_as_set(each.item, each)
    ]


def forget_alterations(rows: list[CopiedItem]) -> None:
    """The next update then takes the teacher's words, and adds what has gone."""
    for each in rows:
        if each.item is None or each.item.bin_entry_id:
            each.delete()
        else:
            each.marks = f"{_wording_mark(each.item)} {each.marks.partition(' ')[2]}"
            each.save(update_fields=["marks"])


def _wording_mark(item: Item) -> str:
    if item.kind == Item.Kind.TIDBIT:
        return marks_of(TidbitDraft("", item.front, item.back)).split()[0]
    return marks_of(item.as_draft()).split()[0]
