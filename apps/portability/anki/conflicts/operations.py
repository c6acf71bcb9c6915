from dataclasses import replace
from datetime import datetime
from enum import StrEnum

from django.db import transaction

from apps.content.drafts import joined_tags
from apps.content.models import BinEntry, Item
from apps.notes.editing import plan_edit
from apps.notes.note_types import FIELD_SEPARATOR
from apps.notes.operations import edit_note
from apps.notes.sources import Source, source_of

from ..models import Conflict
from ..syncing import own_type
from ..syncing.merging import TAGS, both
from ..syncing.notes import NoteReader, OurNote, joined_fields
from .queries import can_choose, note_now


class Choice(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"
    AS_IT_IS = "as_it_is"


@transaction.atomic
def settle(*, conflict: Conflict, choice: Choice, now: datetime) -> BinEntry | None:
    """Call it under the lock. Returns the removal of any gap's card. Raises `RenderError`."""
    item, ours, theirs = conflict.item, conflict.ours, conflict.theirs
    note = note_now(item, NoteReader())
    is_applied = choice != Choice.AS_IT_IS and can_choose(conflict, note)
    conflict.delete()
    if not is_applied:
        return None
    if conflict.field == TAGS:
        wanted = {Choice.OURS: ours, Choice.THEIRS: theirs}.get(choice, f"{ours} {theirs}").split()
        disputed = set(ours.split()) ^ set(theirs.split())
        kept = [tag for tag in item.tag_list if tag in wanted or tag not in disputed]
        item.tags = joined_tags([*kept, *(tag for tag in wanted if tag in disputed)])
        item.save()
        return None
    text = {Choice.OURS: ours, Choice.THEIRS: theirs}.get(choice, both(ours, theirs))
    return _write(item, note, note.text.fields | {conflict.field: text}, now)


def _write(item: Item, note: OurNote, fields: dict[str, str], now: datetime) -> BinEntry | None:
    old = source_of(item)
    if note.is_own:
        source = own_type.source_from(fields)
        vars(item).update(own_type.extras_from(fields, besides=note.text.fields))
    else:
        joined = joined_fields(note.note_type, replace(note.text, fields=fields))
        source = Source(note.note_type, tuple(joined.split(FIELD_SEPARATOR)))
    return edit_note(edit=plan_edit(item=item, old=old, source=source), now=now)
