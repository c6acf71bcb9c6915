"""An item as a note: the one it came from if that still says it all, or else one of our own."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from html import escape
from pathlib import PureWindowsPath
from uuid import UUID

from apps.accounts.models import Learner
from apps.content.markup import MEDIA_ADDRESS
from apps.content.models import Direction, Item
from apps.notes.media import MediaFile
from apps.notes.models import Note
from apps.notes.note_types import FIELD_SEPARATOR, NoteType, Template
from apps.notes.rendering.notes import Renderer
from apps.notes.rendering.variants import DIRECTIONS, ordinal_of
from apps.notes.stock import BASIC

from ..records import ORIGIN_PREFIX, OWN_GUID_PREFIX

EXTRAS = "".join(
    "{{#%s}}<aside>{{%s}}</aside>{{/%s}}".replace("%s", name) for name in ("Reading", "Notes")
)
OWN_TYPE = NoteType(
    id=1_767_225_600_000,
    name="Mnemo",
    is_cloze=False,
    fields=("Front", "Back", "Reading", "Notes", "Add Reverse", "Only Reverse"),
    templates=(
        Template(
            Direction.FORWARD.label,
            "{{^Only Reverse}}{{Front}}{{/Only Reverse}}",
            "{{FrontSide}}<hr id=answer>{{Back}}" + EXTRAS,
        ),
        Template(
            Direction.REVERSE.label,
            "{{#Add Reverse}}{{Back}}{{/Add Reverse}}",
            "{{FrontSide}}<hr id=answer>{{Front}}" + EXTRAS,
        ),
    ),
    css=".card { font: 24px sans-serif; text-align: center; }\naside { font-size: 18px; }",
)
PLAYER = re.compile(r'<(?:audio|video)\b[^<>]*?src="([^"]*)"[^<>]*></(?:audio|video)>')


def guid_of(item: Item) -> str:
    if item.origin.startswith(ORIGIN_PREFIX):
        return item.origin.removeprefix(ORIGIN_PREFIX)
    return f"{OWN_GUID_PREFIX}{item.uuid.hex}"


class NoteWriter:
    """Gathers the note types and files that its notes use."""

    def __init__(self, owner: Learner) -> None:
        self._renderers: dict[int, Renderer] = {}
        taken = {OWN_TYPE.id}
        for row in owner.note_types.order_by("-id"):
            note_type = row.note_type
            while note_type.id in taken:  # An earlier version of a type has the same id.
                note_type = replace(note_type, id=note_type.id + 1)
            taken.add(note_type.id)
            self._renderers[row.pk] = Renderer(note_type)
        self.note_types: dict[int, NoteType] = {}
        self.files: dict[str, UUID] = {}

    def note_for(
        self, item: Item, variants: Collection[str], files: Mapping[str, MediaFile]
    ) -> tuple[NoteType, str]:
        names = {name: self._file_name(name, file.digest) for name, file in files.items()}
        note: Note | None = getattr(item, "note", None)
        if note and self._says_it_all(note, item, variants):
            note_type, fields = self._renderers[note.note_type_id].note_type, note.fields
            fields = _renamed(fields, names)
        else:
            by_digest = {str(file.digest): names[name] for name, file in files.items()}
            is_written_here = note and item.faces and self._is_basic(note)
            written = _renamed(note.fields, names) if note and is_written_here else ""
            note_type, fields = OWN_TYPE, _own_fields(item, variants, by_digest, written)
        self.note_types[note_type.id] = note_type
        values = fields.split(FIELD_SEPARATOR) + [""] * len(note_type.fields)
        return note_type, FIELD_SEPARATOR.join(values[: len(note_type.fields)])

    def _says_it_all(self, note: Note, item: Item, variants: Collection[str]) -> bool:
        renderer = self._renderers[note.note_type_id]
        if any(variant not in DIRECTIONS for variant in variants):
            return True
        decks = {ordinal_of(variant) or 0: "" for variant in variants}
        if not all(map(renderer.has_template, decks)):
            return False
        if item.faces:
            return not (self._is_basic(note) and (item.reading or item.accepted))
        draft = renderer.render(
            fields=note.fields, tags=item.tags, decks=decks, find=lambda name: None, origin=""
        ).draft
        is_unedited = (draft.front, draft.back) == (item.front, item.back)
        return is_unedited and not (item.reading or item.notes_and_hooks or item.accepted)

    def _is_basic(self, note: Note) -> bool:
        return self._renderers[note.note_type_id].note_type == BASIC

    def _file_name(self, name: str, digest: UUID) -> str:
        """Anki keeps all files in one folder, so two that differ cannot share a name."""
        bare = PureWindowsPath(name).name
        if bare != name or self.files.get(name, digest) != digest:
            name = f"{digest.hex[:12]}-{bare}"
        self.files[name] = digest
        return name


def _renamed(fields: str, names: Mapping[str, str]) -> str:
    for old, new in names.items():
        for written in ('"{}"', "'{}'", ":{}]"):
            fields = fields.replace(written.format(old), written.format(new))
    return fields


def _own_fields(
    item: Item, variants: Collection[str], names: Mapping[str, str], written: str
) -> str:
    """`written` has the fields of a basic note, whose formulas are still TeX."""
    front, back, extra = _html(item.front), _html(item.back), ""
    if written:
        front, back, extra, *_ = *written.split(FIELD_SEPARATOR), "", ""
    elif face := item.faces.get(Direction.FORWARD):
        front, back = (_named(html, names) for html in (face["prompt_html"], face["answer_html"]))
    also = f"Also: {'; '.join(item.accepted)}" if item.accepted else ""
    notes = _html(f"{also}\n{item.notes_and_hooks}".strip())
    # A plain extra is in the item's notes already.
    beneath = filter(None, ("" if item.notes else extra, notes))
    extras = (_html(item.reading), "<br>".join(beneath))
    ways = ("y" * (Direction.REVERSE in variants), "y" * (Direction.FORWARD not in variants))
    return FIELD_SEPARATOR.join((front, back, *extras, *ways))


def _html(text: str) -> str:
    return escape(text, quote=False).replace(FIELD_SEPARATOR, " ").replace("\n", "<br>")


def _named(html: str, names: Mapping[str, str]) -> str:
    named = MEDIA_ADDRESS.sub(lambda address: escape(names.get(address[1], "")), html)
    return PLAYER.sub(r"[sound:\1]", named)
