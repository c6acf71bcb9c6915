"""What importing a package would change, found by planning it and keeping none of the plan."""

from datetime import datetime

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.notes.rendering.errors import RenderError

from ..models import Exchange
from ..reading.archive import Archive
from ..reading.collection import Collection
from ..records import AnkiNote
from ..syncing.notes import NoteReader, text_of
from ..syncing.versions import received
from .existing import find_notes, read_items
from .gathering import Gatherer
from .history import Calendar
from .notes import NotePlanner
from .options import PackageOptions
from .plan import Plan
from .planning import NOTES_A_BATCH, empty_plan

MAX_NOTES_PREVIEWED = 3000
"""Of those that differ from the last trade. It is done in a request."""


def preview_plan(owner: Learner, archive: Archive, collection: Collection, now: datetime) -> Plan:
    plan = empty_plan(owner, archive, collection, PackageOptions())
    changes, reader, room = plan.changes, NoteReader(), MAX_NOTES_PREVIEWED
    if not plan.knows_notes:
        changes.new = collection.note_count
        return plan
    calendar = Calendar(owner.zone, collection.first_date(owner.zone), now)
    planner = NotePlanner(plan, collection, calendar, Gatherer(plan, None, now))
    for notes in batches(collection.notes(), NOTES_A_BATCH):
        found, differing = find_notes(owner, [note.key for note in notes]), []
        for note in notes:
            if note.key in found.deleted:
                changes.deleted += 1
            elif note.key not in found.item_ids:
                changes.new += 1
            elif not _is_as_traded(note, found.exchanges.get(note.key), planner, reader):
                differing.append(note)
        wanted = {note.key: found.item_ids[note.key] for note in differing[:room]}
        existing = read_items(wanted, found.exchanges)
        for note in differing[:room]:
            planner.add(note, existing.get(note.key))
        changes.unread += len(differing[room:])
        room -= len(differing[:room])
    return plan


def _is_as_traded(
    note: AnkiNote, exchange: Exchange | None, planner: NotePlanner, reader: NoteReader
) -> bool:
    """Nearly all of a week's package is, and this reads no item to tell."""
    if exchange is None or (base := received(exchange.version_list)) is None:
        return False
    try:
        note_type = planner.drawer.type_of(note).theirs
    except RenderError:
        return False
    marks = planner.cards.marks_of(planner.cards_by_note.get(note.id, {}))
    return (
        text_of(note_type, note.fields, note.tags).version(note.modified) == base
        and note_type == reader.type_of(exchange)
        and all(
            mark == last
            for mark, last in zip(marks.values(), map(exchange.marks.get, marks), strict=True)
        )
    )
