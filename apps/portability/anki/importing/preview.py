"""What importing a package would change, found by planning it and keeping none of the plan."""

from datetime import datetime

from apps.accounts.models import Learner
from apps.content.batches import batches

from ..reading.archive import Archive
from ..reading.collection import Collection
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
    changes, room = plan.changes, MAX_NOTES_PREVIEWED
    if not plan.knows_notes:
        changes.new = collection.note_count
        return plan
    calendar = Calendar(owner.zone, collection.first_date(owner.zone), now)
    planner = NotePlanner(plan, collection, calendar, Gatherer(plan, None, now))
    for notes in batches(collection.notes(), NOTES_A_BATCH):
        found, differing = find_notes(owner, [note.guid for note in notes]), []
        for note in notes:
            if note.guid in found.deleted:
                changes.deleted += 1
            elif note.guid not in found.item_ids:
                changes.new += 1
            elif not planner.is_as_traded(note, found.exchanges.get(note.guid)):
                differing.append(note)
        wanted = {note.guid: found.item_ids[note.guid] for note in differing[:room]}
        existing = read_items(wanted, found.exchanges)
        for note in differing[:room]:
            planner.add(note, existing.get(note.guid))
        changes.unread += len(differing[room:])
        room -= len(differing[:room])
    return plan
