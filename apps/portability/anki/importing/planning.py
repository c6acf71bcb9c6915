"""Reads a package, note by note, into a plan. Nothing that it writes can be seen."""

from collections.abc import Sequence
from datetime import datetime
from tempfile import TemporaryFile

from apps.accounts.models import Learner
from apps.content.batches import batches

from ...hiding.rows import HiddenRows
from ...outcomes import Progress
from ..models import Exchange
from ..reading.archive import Archive
from ..reading.collection import Collection, open_collection
from ..reading.media import PackageMedia
from ..records import AnkiNote
from . import omissions
from .decks import Destinations
from .existing import existing_notes, has_moved_in, imported_so_far, knows_notes
from .gathering import Gatherer
from .history import Calendar
from .notes import NotePlanner
from .options import PackageOptions
from .pace import fitting_limit, pace_of
from .plan import Plan

NOTES_A_BATCH = 500


def plan_import(
    *,
    hidden: HiddenRows,
    archive: Archive,
    options: PackageOptions,
    now: datetime,
    progress: Progress,
) -> Plan:
    owner = hidden.owner
    progress("Unpacking", 0)
    with open_collection(archive) as collection:
        plan = empty_plan(owner, archive, collection, options)
        calendar = Calendar(owner.zone, collection.first_date(owner.zone), now)
        gatherer, total = Gatherer(plan, hidden, now), collection.note_count
        planner = NotePlanner(plan, collection, calendar, gatherer)
        for index, notes in enumerate(batches(collection.notes(), NOTES_A_BATCH)):
            done = index * NOTES_A_BATCH
            progress(f"Reading notes: {done:,} of {total:,}", done / total)
            _plan_notes(planner, notes, with_deleted=options.with_deleted)
        gatherer.end_part()
        _finish(plan, collection, planner)
    return plan


def empty_plan(
    owner: Learner, archive: Archive, collection: Collection, options: PackageOptions
) -> Plan:
    is_known = knows_notes(owner)
    plan = Plan(
        owner=owner,
        media=PackageMedia(archive, TemporaryFile()),  # noqa: SIM115 - it lives as long as the plan
        destinations=Destinations(owner, collection, options),
        imported_before=imported_so_far(owner),
        packed_at=collection.packed_at,
        knows_notes=is_known,
        has_moved_in=is_known and has_moved_in(owner),
    )
    plan.changes.renamed = plan.destinations.renames()
    return plan


def _plan_notes(planner: NotePlanner, notes: Sequence[AnkiNote], *, with_deleted: bool) -> None:
    plan, by_guid = planner.plan, {note.guid: note for note in notes}

    def is_unchanged(exchange: Exchange) -> bool:
        note = by_guid[exchange.guid]
        return planner.is_as_traded(note, exchange) and not planner.may_have_files(note)

    existing, unchanged, deleted = (
        existing_notes(plan.owner, by_guid, is_unchanged) if plan.knows_notes else ({}, (), ())
    )
    for note in notes:
        if note.guid in unchanged:
            plan.duplicates += 1
            planner.pass_over(note)
        elif note.guid in deleted and not with_deleted:
            plan.changes.deleted += 1
            planner.pass_over(note)
        else:
            planner.add(note, existing.get(note.guid))


def _finish(plan: Plan, collection: Collection, planner: NotePlanner) -> None:
    plan.skipped += [
        *omissions.cards(collection.card_count - planner.cards_read),
        *omissions.reviews(
            planner.cards.left_out, collection.log_count - planner.cards.log_rows_read
        ),
        *omissions.files(plan.media, planner.drawer.missing_files),
    ]
    plan.notices += omissions.notices(plan.note_types.values())
    plan.fitting_limit = fitting_limit(plan.owner, pace_of(collection))
