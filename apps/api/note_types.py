"""Note types under the names that programs written for Anki expect."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count

from apps.accounts.models import Learner
from apps.notes.note_types import NoteType, Template
from apps.notes.sources import Source
from apps.notes.stock import BASIC, CLOZE

from .errors import InvalidInput
from .reading import shortened

REVERSED = NoteType(
    id=1_767_226_500_000,
    name="Mnemo Basic (and reversed card)",
    is_cloze=False,
    fields=("Front", "Back"),
    templates=(
        Template("Card 1", "{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}"),
        Template("Card 2", "{{Back}}", "{{FrontSide}}<hr id=answer>{{Front}}"),
    ),
    css=BASIC.css,
)


@dataclass(frozen=True)
class NamedType:
    name: str
    fields: tuple[str, ...]
    """In the note type's order. It may have more, and its own names for them work too."""
    note_type: NoteType

    def blank(self) -> Source:
        return Source(self.note_type, ("",) * len(self.note_type.fields))

    def values_in(self, source: Source) -> dict[str, str]:
        return dict(zip(self.fields, source.texts, strict=False))

    def is_like(self, other: "NamedType") -> bool:
        return self.name == other.name or self.note_type == other.note_type

    def filled(self, source: Source, values: Mapping[str, str]) -> Source:
        """Anki drops what is sent for a field that the type lacks. Here that is an error."""
        texts = list(source.texts)
        for name, value in values.items():
            if value or self._find(name) is not None:
                texts[self.place_of(name)] = value
        return replace(source, texts=tuple(texts))

    def place_of(self, name: str) -> int:
        if (place := self._find(name)) is None:
            known = ", ".join(self.fields)
            raise InvalidInput(f"{self.name} has no field “{shortened(name)}”, only {known}.")
        return place

    def _find(self, name: str) -> int | None:
        for names in (self.fields, self.note_type.fields):
            if name in names:
                return names.index(name)
            if name.casefold() in (folded := [each.casefold() for each in names]):
                return folded.index(name.casefold())
        return None


# asbplayer overwrites the fields that it fills, so its sentence needs one apart from the meaning.
WITH_EXTRA = NamedType(BASIC.name, BASIC.fields, BASIC)
BUILT_IN = (
    NamedType("Basic", ("Front", "Back"), BASIC),
    NamedType("Basic (and reversed card)", REVERSED.fields, REVERSED),
    NamedType("Cloze", ("Text", "Back Extra"), CLOZE),
)


class NoteTypes:
    """A learner's: the built-in ones, and the latest version of each that they imported.

    Namesakes with the same fields count as the first. Any other gets a number after its name, so
    that an import never changes what a name in a program's settings means.
    """

    def __init__(self, learner: Learner) -> None:
        self.by_name = {each.name: each for each in (*BUILT_IN, WITH_EXTRA)}
        self._by_id = {each.note_type.id: each for each in BUILT_IN}
        stored = (row.note_type for row in learner.note_types.order_by("id"))
        for note_type in {each.id: each for each in stored}.values():
            if note_type.id not in self._by_id:
                self._by_id[note_type.id] = self._list(note_type)

    def named(self, name: str) -> NamedType | None:
        alike = (each for each in self.by_name.values() if each.name.casefold() == name.casefold())
        return self.by_name.get(name) or next(alike, None)

    def of(self, source: Source) -> NamedType:
        """With the version of the type that this note has."""
        note_type = source.note_type
        if note_type == BASIC and source.texts[-1]:
            return WITH_EXTRA
        listed = self._by_id.get(note_type.id)
        if listed and listed.note_type == note_type:
            return listed
        return NamedType(listed.name if listed else note_type.name, note_type.fields, note_type)

    def _list(self, note_type: NoteType) -> NamedType:
        shape = (note_type.fields, note_type.is_cloze, len(note_type.templates))
        for number in count(1):
            name = note_type.name if number == 1 else f"{note_type.name} ({number})"
            listed = self.by_name.setdefault(name, NamedType(name, note_type.fields, note_type))
            if (listed.fields, listed.note_type.is_cloze, len(listed.note_type.templates)) == shape:
                break
        return listed
