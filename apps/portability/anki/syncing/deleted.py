from collections.abc import Sequence

from apps.content.models import Item

from ..models import DeletedNote, Exchange
from ..records import ORIGIN_PREFIX


def on_items_destroyed(*, owner_id: int, item_ids: Sequence[int]) -> None:
    """Marks those that Anki has, so that its next package does not bring them back."""
    guids = set(Exchange.objects.filter(item__in=item_ids).values_list("guid", flat=True))
    imported = Item.with_bin.filter(id__in=item_ids, origin__startswith=ORIGIN_PREFIX)
    origins = imported.values_list("origin", flat=True)
    guids.update(origin.removeprefix(ORIGIN_PREFIX) for origin in origins)
    marks = (DeletedNote(owner_id=owner_id, guid=guid) for guid in sorted(guids))
    DeletedNote.objects.bulk_create(marks, ignore_conflicts=True)
