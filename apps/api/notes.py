"""Adding and changing a note by its fields, for both interfaces. Call these under the lock."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache

from apps.content.drafts import joined_tags
from apps.content.models import Deck, Item
from apps.library.queries import twin_of
from apps.notes.adding import add_new_note, plan_new_note
from apps.notes.editing import plan_edit
from apps.notes.limits import MAX_GAPS
from apps.notes.masks import check_masks
from apps.notes.media import MediaFile, file_finder
from apps.notes.operations import apply, edit_note
from apps.notes.rendering.errors import RenderError
from apps.notes.rendering.formatting import FindMedia
from apps.notes.sources import Source

from .errors import InvalidInput
from .models import FileName


def add_fields(*, deck: Deck, source: Source, tags: Iterable[str], now: datetime) -> Item:
    find = finder(deck.owner_id)
    try:
        edit = plan_new_note(deck=deck, source=source, tags=joined_tags(tags), find=find)
    except RenderError as error:
        raise InvalidInput(str(error)) from error
    return add_new_note(edit=edit, deck=deck, now=now)


def change_fields(*, item: Item, old: Source, source: Source, now: datetime) -> None:
    if len(source.gap_ordinals) > max(MAX_GAPS, len(old.gap_ordinals)):
        raise InvalidInput(f"There is room for {MAX_GAPS} differently numbered gaps.")
    try:
        check_masks(source, old=old)
        edit = plan_edit(item=item, old=old, source=source, find=finder(item.owner_id, item))
    except RenderError as error:
        raise InvalidInput(str(error)) from error
    apply(edit)
    if item.as_draft().fingerprint != item.fingerprint and twin_of(item):
        raise InvalidInput(f"You already have “{item}” with this back.")
    edit_note(edit=edit, now=now)


def finder(owner_id: int, item: Item | None = None) -> FindMedia:
    """Finds what the editor would, and besides that a file by the name that a program gave it."""
    in_editor = file_finder(owner_id, item)
    stored = FileName.objects.filter(owner=owner_id)

    @cache
    def find(name: str) -> MediaFile | None:
        rows = stored.filter(name=name).values_list("media__digest", "media__content_type")
        return in_editor(name) or next((MediaFile(*row) for row in rows), None)

    return find
