"""Note types, decks and settings. Schema 11 keeps them as JSON, and schema 18 in tables."""

from collections import defaultdict
from dataclasses import dataclass
from sqlite3 import Connection

from pydantic import BaseModel, TypeAdapter

from apps.notes.note_types import NoteType, Template

from .protobuf import fields_of, text_field

CLOZE = 1


class Settings(BaseModel):
    schedVer: int = 1
    creationOffset: int | None = None
    """Minutes west of Greenwich, where the collection was made."""


@dataclass(frozen=True)
class Setup:
    note_types: dict[int, NoteType]
    deck_names: dict[int, str]
    settings: Settings


class _Named(BaseModel):
    name: str


class _Template(_Named):
    qfmt: str
    afmt: str


class _Model(_Named):
    type: int = 0
    css: str = ""
    flds: list[_Named]
    tmpls: list[_Template]


def from_json(db: Connection) -> Setup:
    row = db.execute("SELECT CAST(models AS TEXT), CAST(decks AS TEXT), conf || '' FROM col")
    models, decks, settings = ((text or "{}").replace(r"\u0000", " ") for text in row.fetchone())
    note_types = {
        key: NoteType(
            id=key,
            name=model.name,
            is_cloze=model.type == CLOZE,
            fields=tuple(field.name for field in model.flds),
            templates=tuple(Template(each.name, each.qfmt, each.afmt) for each in model.tmpls),
            css=model.css,
        )
        for key, model in TypeAdapter(dict[int, _Model]).validate_json(models).items()
    }
    named = TypeAdapter(dict[int, _Named]).validate_json(decks)
    deck_names = {key: deck.name for key, deck in named.items()}
    return Setup(note_types, deck_names, Settings.model_validate_json(settings))


def from_tables(db: Connection) -> Setup:
    name, config = "ifnull(name, '') || ''", "CAST(ifnull(config, '') AS BLOB)"
    fields, templates = defaultdict(list), defaultdict(list)
    for key, label in db.execute(f"SELECT ntid, {name} FROM fields ORDER BY ord"):
        fields[key].append(label)
    for key, label, blob in db.execute(
        f"SELECT ntid, {name}, {config} FROM templates ORDER BY ord"
    ):
        templates[key].append(Template(label, text_field(blob, 1), text_field(blob, 2)))
    note_types = {
        key: NoteType(
            id=key,
            name=label,
            is_cloze=dict(fields_of(blob)).get(1) == CLOZE,
            fields=tuple(fields[key]),
            templates=tuple(templates[key]),
            css=text_field(blob, 3),
        )
        for key, label, blob in db.execute(f"SELECT id, {name}, {config} FROM notetypes")
    }
    decks = db.execute(f"SELECT id, replace({name}, char(31), '::') FROM decks")
    settings = db.execute(
        "SELECT key, CAST(val AS TEXT) FROM config WHERE CAST(val AS TEXT) != 'null'"
    )
    return Setup(note_types, dict(decks), Settings.model_validate(dict(settings)))
