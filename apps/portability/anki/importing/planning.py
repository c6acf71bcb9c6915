"""Reads a package, note by note, into a plan. Nothing that it writes can be seen."""

from collections import defaultdict
from datetime import datetime
from tempfile import TemporaryFile

from apps.content.batches import batches
from apps.notes.media import MediaFile
from apps.notes.note_types import FIELD_SEPARATOR, checksum, type_checksum
from apps.notes.rendering.errors import RenderError
from apps.notes.rendering.notes import Rendered, Renderer

from ...hiding.rows import HiddenRows
from ...outcomes import Progress, Skipped, UnusableFileError
from ..limits import MAX_SHOWN_LENGTH
from ..reading.archive import TOO_LARGE, Archive
from ..reading.collection import Collection, open_collection
from ..reading.media import PackageMedia
from ..records import AnkiCard, AnkiNote
from . import omissions
from .cards import CardPlanner
from .decks import Destinations
from .existing import Existing, existing_notes, imported_so_far, origin_of
from .gathering import Gatherer
from .history import Calendar
from .pace import fitting_limit, pace_of
from .plan import Plan, PlannedNote

NOTES_A_BATCH = 500
MOST_CARDS_A_NOTE = 10_000


def plan_import(
    *,
    hidden: HiddenRows,
    archive: Archive,
    destinations: Destinations,
    now: datetime,
    progress: Progress,
) -> Plan:
    owner = hidden.owner
    progress("Unpacking", 0)
    media = PackageMedia(archive, TemporaryFile())  # noqa: SIM115 - it lives as long as the plan
    with open_collection(archive) as collection:
        plan = Plan(owner, media, destinations, imported_so_far(owner), collection.setup.note_types)
        calendar = Calendar(owner.zone, collection.first_date(owner.zone), now)
        gatherer, total = Gatherer(plan, hidden, now), collection.note_count
        planner = _NotePlanner(plan, collection, calendar, gatherer)
        has_items = owner.items.exists()
        for index, notes in enumerate(batches(collection.notes(), NOTES_A_BATCH)):
            done = index * NOTES_A_BATCH
            progress(f"Reading notes: {done:,} of {total:,}", done / total)
            existing = existing_notes(owner, notes) if has_items else {}
            for note in notes:
                origin = origin_of(note)
                planner.add(note, origin, existing.get(origin))
                gatherer.end_note()
        gatherer.end_part()
        planner.finish()
        plan.fitting_limit = fitting_limit(owner, pace_of(collection))
    return plan


class _NotePlanner:
    def __init__(
        self, plan: Plan, collection: Collection, calendar: Calendar, gatherer: Gatherer
    ) -> None:
        self.plan, self.collection, self.gatherer = plan, collection, gatherer
        self.cards = CardPlanner(plan, collection, calendar, gatherer)
        self.renderers: dict[int, tuple[Renderer, int]] = {}
        self.cards_by_note: defaultdict[int, dict[int, AnkiCard]] = defaultdict(dict)
        for card in collection.cards():
            if 0 <= card.ordinal < MOST_CARDS_A_NOTE:
                self.cards_by_note[card.note_id].setdefault(card.ordinal, card)
        self.cards_read = self.length = 0
        self.origins: set[str] = set()
        self.missing_files: set[str] = set()

    def add(self, note: AnkiNote, origin: str, existing: Existing | None) -> None:
        theirs = self.cards_by_note.pop(note.id, {})
        self.cards_read += len(theirs)
        try:
            renderer, type_sum = self._renderer(note, origin, theirs)
            rendered = self._render(note, origin, renderer, theirs, existing)
        except RenderError as error:
            self.plan.skipped.append(Skipped(_where(note), str(error)))
            return
        self.origins.add(origin)
        digests = (
            sorted(file.digest.int for file in rendered.files.values()) if rendered.files else []
        )
        total = checksum((note.fields, note.tags, type_sum, digests, list(theirs)))
        ours = existing.cards if existing else {}
        stored = existing.note if existing else None
        is_outdated = stored is not None and note.modified < stored.modified
        is_changed = stored is not None and stored.checksum != total and not is_outdated
        self.plan.duplicates += existing is not None
        if existing is None or is_changed:
            planned = PlannedNote(
                origin,
                note.id,
                note.note_type_id,
                note.fields,
                note.modified,
                total,
                rendered.files,
            )
            item_id = existing.item.pk if existing else None
            self.gatherer.add_note(planned, rendered.draft, rendered.length, item_id)
            self.missing_files |= rendered.missing
            if rendered.problems:
                self.plan.suspended += omissions.suspended(rendered, renderer)
        for ordinal in theirs.keys() | ours.keys():
            variant, problem = renderer.variant(ordinal), rendered.problems.get(ordinal, "")
            if ordinal in ours:
                card, known = ours[ordinal]
                if is_changed and card.variant != variant:
                    self.gatherer.part.variants[card.pk] = variant
                if is_changed or (ordinal in theirs and not is_outdated):
                    self.cards.update(card, known, theirs.get(ordinal), problem)
            elif existing is None or (stored and not is_outdated):
                self.cards.add(theirs[ordinal], origin, variant, problem)
                if existing:
                    self.plan.item_ids[origin] = existing.item.pk

    def finish(self) -> None:
        collection, plan = self.collection, self.plan
        plan.deck_names = {
            plan.destinations.for_name(name).deck.name for name, _ in collection.deck_sizes()
        }
        plan.skipped += [
            *omissions.cards(collection.card_count - self.cards_read),
            *omissions.reviews(
                self.cards.left_out, collection.log_count - self.cards.log_rows_read
            ),
            *omissions.files(plan.media, self.missing_files),
        ]
        plan.notices += omissions.notices(each.note_type for each, _ in self.renderers.values())

    def _renderer(
        self, note: AnkiNote, origin: str, theirs: dict[int, AnkiCard]
    ) -> tuple[Renderer, int]:
        if not theirs:
            raise RenderError("It has no cards.")
        if origin in self.origins:
            raise RenderError("It repeats an earlier note of this package.")
        if note.note_type_id not in self.renderers:
            if (note_type := self.plan.note_types.get(note.note_type_id)) is None:
                raise RenderError("Its note type is not in the package.")
            self.renderers[note.note_type_id] = Renderer(note_type), type_checksum(note_type)
        return self.renderers[note.note_type_id]

    def _render(
        self,
        note: AnkiNote,
        origin: str,
        renderer: Renderer,
        theirs: dict[int, AnkiCard],
        existing: Existing | None,
    ) -> Rendered:
        """Cards and files that an earlier package brought are kept."""
        decks = {key: self.collection.deck_name(card.deck_id) for key, card in theirs.items()}
        if existing:
            first = next(iter(decks.values()))
            kept = {key: first for key in existing.cards if renderer.has_template(key)}
            decks = dict(sorted((kept | decks).items()))

        def find(name: str) -> MediaFile | None:
            return self.plan.media.find(name) or (existing.files.get(name) if existing else None)

        rendered = renderer.render(
            fields=note.fields, tags=note.tags, decks=decks, find=find, origin=origin
        )
        self.length += rendered.length
        if self.length > MAX_SHOWN_LENGTH:
            raise UnusableFileError(f"These cards hold too much text for one import. {TOO_LARGE}")
        return rendered


def _where(note: AnkiNote) -> str:
    return f"Note “{note.fields.partition(FIELD_SEPARATOR)[0][:60]}”"
