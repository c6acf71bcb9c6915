"""Drawing a package's notes, and noting what could not be drawn."""

from collections.abc import Mapping

from apps.notes.note_types import NoteType, type_checksum
from apps.notes.rendering.errors import RenderError
from apps.notes.rendering.formatting import FindMedia
from apps.notes.rendering.notes import Rendered, Renderer
from apps.notes.rendering.variants import DIRECTIONS
from apps.notes.sources import draw
from apps.notes.stock import BASIC

from ...outcomes import UnusableFileError
from ..limits import MAX_SHOWN_LENGTH
from ..reading.archive import TOO_LARGE
from ..reading.collection import Collection
from ..records import AnkiCard, AnkiNote
from ..syncing import own_type
from ..syncing.originals import imported_checksum
from ..syncing.versions import NoteText
from . import omissions
from .plan import Plan, PlannedNote

Cards = dict[int, AnkiCard]
"""Of one note, by ordinal."""


def names_files(html: str) -> bool:
    return "src" in html.lower() or "[sound:" in html


class PackageType:
    """A note type of the package, and how its notes are kept here."""

    def __init__(self, theirs: NoteType) -> None:
        self.theirs, self.is_own = theirs, own_type.is_own(theirs)
        self.renderer = Renderer(own_type.as_stock(theirs))
        self.checksum = type_checksum(self.renderer.note_type)
        self.names_files = any(names_files(t.question + t.answer) for t in theirs.templates)

    def variant(self, ordinal: int, *, is_own: bool) -> str:
        return DIRECTIONS[ordinal] if is_own else self.renderer.variant(ordinal)


class Drawer:
    def __init__(self, plan: Plan, collection: Collection) -> None:
        self._plan, self._collection, self._length = plan, collection, 0
        self.types: dict[int, PackageType] = {}
        self.missing_files: set[str] = set()

    def type_of(self, note: AnkiNote) -> PackageType:
        if note.note_type_id not in self.types:
            if (note_type := self._collection.setup.note_types.get(note.note_type_id)) is None:
                raise RenderError("Its note type is not in the package.")
            self.types[note.note_type_id] = PackageType(note_type)
            self._plan.note_types[note.note_type_id] = note_type
        return self.types[note.note_type_id]

    def deck_names(self, cards: Cards) -> dict[int, str]:
        return {key: self._collection.deck_name(card.deck_id) for key, card in cards.items()}

    def draw(
        self,
        note: AnkiNote,
        cards: Cards,
        *,
        fields: str,
        tags: str,
        decks: Mapping[int, str],
        find: FindMedia,
        origin: str,
    ) -> tuple[PlannedNote, Rendered]:
        """`fields` and `tags` are the note's own, or those of a merge."""
        kind = self.type_of(note)
        drawn = kind.renderer.render(
            fields=fields, tags=tags, decks=decks, find=find, origin=origin
        )
        self._count(drawn)
        total = imported_checksum(note.fields, note.tags, kind.checksum, drawn.files, list(cards))
        note_type = kind.renderer.note_type
        planned = PlannedNote(
            note.guid, note.id, note_type, fields, note.modified, total, drawn.files
        )
        return planned, drawn

    def draw_own(
        self, note: AnkiNote, text: NoteText, *, find: FindMedia, origin: str
    ) -> tuple[PlannedNote, Rendered]:
        """As the editor would a front, a back and an extra. Plain ones need no note."""
        source = own_type.source_from(text.fields)
        drawn = draw(source, tags=" ".join(text.tags), decks={0: ""}, find=find, origin=origin)
        self._count(drawn)
        note_type = BASIC if drawn.draft.faces else None
        planned = PlannedNote(
            note.guid, note.id, note_type, source.fields, note.modified, 0, drawn.files
        )
        return planned, drawn

    def report(self, note: AnkiNote, drawn: Rendered) -> None:
        self.missing_files |= drawn.missing
        if drawn.problems:
            self._plan.suspended += omissions.suspended(drawn, self.type_of(note).renderer)

    def _count(self, drawn: Rendered) -> None:
        self._length += drawn.length
        if self._length > MAX_SHOWN_LENGTH:
            raise UnusableFileError(f"These cards hold too much text for one import. {TOO_LARGE}")
