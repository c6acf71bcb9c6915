"""Adding notes, and asking whether they could be. Clients look for these errors' very words."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses
from apps.content.models import Deck
from apps.content.queries import deck_named
from apps.notes.sources import Source

from ..errors import ApiError, InvalidInput
from ..note_types import NamedType, NoteTypes
from ..notes import add_fields
from ..reading import shortened
from .duplicates import Duplicates, text_of
from .files import store_files_in, with_files
from .looking import model_named
from .params import AddNote, AddNotes, NewNote


def add_note(learner: Learner, params: AddNote, now: datetime) -> int:
    return Adder(learner, [params.note]).add(params.note, now)


def add_notes(learner: Learner, params: AddNotes, now: datetime) -> list[int | None]:
    """Null stands for a note that was refused. The others are added."""
    adder = Adder(learner, params.notes)
    numbers: list[int | None] = []
    for note in with_pauses(params.notes):
        try:
            numbers.append(adder.add(note, now))
        except ApiError:
            numbers.append(None)
    return numbers


def can_add_notes(learner: Learner, params: AddNotes, now: datetime) -> list[bool]:
    return [each["canAdd"] for each in can_add_notes_in_detail(learner, params, now)]


def can_add_notes_in_detail(
    learner: Learner, params: AddNotes, now: datetime
) -> list[dict[str, Any]]:
    """It looks at the first field alone, which is all that Yomitan sends."""
    adder = Adder(learner, params.notes)
    replies: list[dict[str, Any]] = []
    for note in params.notes:
        try:
            adder.check(note)
            replies.append({"canAdd": True})
        except ApiError as error:
            replies.append({"canAdd": False, "error": str(error)})
    return replies


class Adder:
    def __init__(self, learner: Learner, notes: Sequence[NewNote]) -> None:
        self._learner, self._types = learner, NoteTypes(learner)
        first_fields = []
        for note in notes:
            with suppress(ApiError):
                if not note.options.allow_duplicate:
                    first_fields.append(self._read(note)[1].texts[0])
        self._duplicates = Duplicates(learner, self._types, first_fields)

    def check(self, note: NewNote) -> Deck:
        named, source = self._read(note)
        if (deck := deck_named(self._learner, note.deck_name)) is None:
            raise InvalidInput(f"deck was not found: {shortened(note.deck_name)}")
        files = (*note.audio, *note.video, *note.picture)
        places = {named.place_of(field) for file in files for field in file.fields}
        if 0 in places:  # The file makes it neither empty nor the same as another.
            return deck
        first = source.texts[0]
        if not text_of(first):
            raise InvalidInput("cannot create note because it is empty")
        options = note.options
        if not options.allow_duplicate and self._duplicates.has(first, named, deck, options):
            raise InvalidInput("cannot create note because it is a duplicate")
        return deck

    def add(self, note: NewNote, now: datetime) -> int:
        """It is checked before its files are stored, and again under the lock."""
        if note.audio or note.video or note.picture:
            self.check(note)
        named, source = self._read(note)
        source = with_files(source, named, store_files_in(self._learner, note, now))
        with learner_lock(self._learner.pk):
            self._duplicates.catch_up()
            return add_fields(deck=self.check(note), source=source, tags=note.tags, now=now).number

    def _read(self, note: NewNote) -> tuple[NamedType, Source]:
        named = model_named(self._types, note.model_name)
        return named, named.filled(named.blank(), note.fields)
