"""Plans each note of a package: a new item, or what the learner's own takes from it."""

from collections import defaultdict
from dataclasses import replace

from apps.notes.note_types import FIELD_SEPARATOR
from apps.notes.rendering.errors import RenderError
from apps.notes.rendering.variants import DIRECTIONS

from ...outcomes import Skipped
from ..models import Exchange
from ..reading.collection import Collection
from ..records import ORIGIN_PREFIX, AnkiNote
from ..syncing import own_type
from ..syncing.notes import text_of
from ..syncing.versions import received
from .cards import CardPlanner
from .drawing import Cards, Drawer, names_files
from .existing import Existing
from .gathering import Gatherer
from .history import Calendar
from .plan import Plan
from .updating import Updater

MAX_CARDS_PER_NOTE = 10_000


class NotePlanner:
    def __init__(
        self, plan: Plan, collection: Collection, calendar: Calendar, gatherer: Gatherer
    ) -> None:
        self.plan, self.gatherer = plan, gatherer
        self.drawer = Drawer(plan, collection)
        self.cards = CardPlanner(plan, collection, calendar, gatherer)
        self._updater = Updater(plan, collection, self.drawer, self.cards, gatherer)
        self.cards_by_note: defaultdict[int, Cards] = defaultdict(dict)
        for card in collection.cards():
            if 0 <= card.ordinal < MAX_CARDS_PER_NOTE:
                self.cards_by_note[card.note_id].setdefault(card.ordinal, card)
        self.cards_read = 0
        self._guids: set[str] = set()

    def add(self, note: AnkiNote, existing: Existing | None) -> None:
        theirs = self.cards_by_note.pop(note.id, {})
        self.cards_read += len(theirs)
        try:
            if not theirs:
                raise RenderError("It has no cards.")
            if note.guid in self._guids:
                raise RenderError("It repeats an earlier note of this package.")
            if existing:
                self._updater.update(note, theirs, existing)
            else:
                self._create(note, theirs)
        except RenderError as error:
            where = f"Note “{note.fields.partition(FIELD_SEPARATOR)[0][:60]}”"
            self.plan.skipped.append(Skipped(where, str(error)))
        else:
            self._guids.add(note.guid)
        self.gatherer.end_note()

    def is_as_traded(self, note: AnkiNote, exchange: Exchange | None) -> bool:
        """Leaving its files aside. Nearly all of a week's package is, and this reads no item."""
        if exchange is None or (base := received(exchange.version_list)) is None:
            return False
        try:
            note_type = self.drawer.type_of(note).theirs
        except RenderError:
            return False
        marks = self.cards.marks_of(self.cards_by_note.get(note.id, {}))
        return (
            exchange.marks | marks == exchange.marks
            and text_of(note_type, note.fields, note.tags).version(note.modified) == base
            and note_type == self._updater.reader.type_of(exchange)
        )

    def may_have_files(self, note: AnkiNote) -> bool:
        """Of this package. Anki can replace one without changing its note."""
        has_files = self.plan.media.has_files
        return has_files and (self.drawer.type_of(note).names_files or names_files(note.fields))

    def pass_over(self, note: AnkiNote) -> None:
        for card in self.cards_by_note.pop(note.id, {}).values():
            self.cards_read += 1
            self.cards.skip(card)

    def _create(self, note: AnkiNote, theirs: Cards) -> None:
        kind, guid, find = self.drawer.type_of(note), note.guid, self.plan.media.find
        text, origin = text_of(kind.theirs, note.fields, note.tags), ORIGIN_PREFIX + guid
        if is_own := kind.is_own and max(theirs) < len(DIRECTIONS):
            planned, drawn = self.drawer.draw_own(note, text, find=find, origin=origin)
            drawn.draft = replace(drawn.draft, **own_type.extras_from(text.fields, besides={}))
        else:
            decks = self.drawer.deck_names(theirs)
            planned, drawn = self.drawer.draw(
                note,
                theirs,
                fields=note.fields,
                tags=note.tags,
                decks=decks,
                find=find,
                origin=origin,
            )
        self.drawer.report(note, drawn)
        self.gatherer.add_note(planned, drawn.draft, drawn.length)
        self.gatherer.add_exchange(note, [text.version(note.modified)], self.cards.marks_of(theirs))
        for ordinal, card in theirs.items():
            problem = drawn.problems.get(ordinal, "")
            self.cards.add(card, guid, kind.variant(ordinal, is_own=is_own), problem)
