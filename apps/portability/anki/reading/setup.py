"""Note types, decks and settings. Schema 11 keeps them as JSON, and schema 18 in tables."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel, TypeAdapter

from apps.notes.note_types import NoteType, Template

from ..type_options import TypeOptions
from . import presets
from .protobuf import decoded, fields_of, text_field

CLOZE = 1
# The numbers that protobuf has for the names in `type_options`.
TYPE_OPTIONS = {2: "sortf", 5: "latexPre", 6: "latexPost", 7: "latexsvg", 9: "originalStockKind"}
FIELD_OPTIONS = {
    **{1: "sticky", 2: "rtl", 3: "font", 4: "size", 5: "description", 6: "plainText"},
    **{7: "collapsed", 8: "excludeFromSearch", 9: "id", 10: "tag", 11: "preventDeletion"},
}
TEMPLATE_OPTIONS = {3: "bqfmt", 4: "bafmt", 8: "id"}


class Settings(BaseModel):
    schedVer: int = 1
    creationOffset: int | None = None
    """Minutes west of Greenwich, where the collection was made."""
    madeByMnemo: bool = False


@dataclass(frozen=True)
class Setup:
    note_types: dict[int, NoteType]
    deck_names: dict[int, str]
    settings: Settings
    presets: dict[int, presets.Preset]
    """By deck."""


class _Named(BaseModel, extra="allow"):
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
    row = db.execute(
        "SELECT CAST(models AS TEXT), CAST(decks AS TEXT), conf || '', dconf || '' FROM col"
    ).fetchone()
    models, decks, settings, options = ((text or "{}").replace(r"\u0000", " ") for text in row)
    note_types = {
        key: NoteType(
            id=key,
            name=model.name,
            is_cloze=model.type == CLOZE,
            fields=tuple(field.name for field in model.flds),
            templates=tuple(Template(each.name, each.qfmt, each.afmt) for each in model.tmpls),
            css=model.css,
            options=TypeOptions.of(model.model_dump()).stored,
        )
        for key, model in TypeAdapter(dict[int, _Model]).validate_json(models).items()
    }
    named = TypeAdapter(dict[int, _Named]).validate_json(decks)
    deck_names = {key: deck.name for key, deck in named.items()}
    by_deck = presets.from_json({k: deck.model_dump() for k, deck in named.items()}, _json(options))
    return Setup(note_types, deck_names, Settings.model_validate_json(settings), by_deck)


def from_tables(db: Connection) -> Setup:
    name, config = "ifnull(name, '') || ''", "CAST(ifnull(config, '') AS BLOB)"
    fields, templates = defaultdict(list), defaultdict(list)
    field_options, template_options = defaultdict(list), defaultdict(list)
    for key, label, blob in db.execute(f"SELECT ntid, {name}, {config} FROM fields ORDER BY ord"):
        fields[key].append(label)
        field_options[key].append(_options(blob, FIELD_OPTIONS))
    for key, label, blob in db.execute(
        f"SELECT ntid, {name}, {config} FROM templates ORDER BY ord"
    ):
        templates[key].append(Template(label, text_field(blob, 1), text_field(blob, 2)))
        template_options[key].append(_options(blob, TEMPLATE_OPTIONS))
    note_types = {
        key: NoteType(
            id=key,
            name=label,
            is_cloze=dict(fields_of(blob)).get(1) == CLOZE,
            fields=tuple(fields[key]),
            templates=tuple(templates[key]),
            css=text_field(blob, 3),
            options=TypeOptions.of(
                _options(blob, TYPE_OPTIONS)
                | {"mod": modified, "flds": field_options[key], "tmpls": template_options[key]}
            ).stored,
        )
        for key, label, blob, modified in db.execute(
            f"SELECT id, {name}, {config}, mtime_secs FROM notetypes"
        )
    }
    decks = db.execute(f"SELECT id, replace({name}, char(31), '::') FROM decks")
    settings = db.execute(
        "SELECT key, CAST(val AS TEXT) FROM config WHERE CAST(val AS TEXT) != 'null'"
    )
    return Setup(
        note_types, dict(decks), Settings.model_validate(dict(settings)), presets.from_tables(db)
    )


def _options(message: bytes, names: Mapping[int, str]) -> dict[str, object]:
    """A negative number is written as its complement."""
    return {
        names[number]: decoded(value) if isinstance(value, bytes) else value - (value >> 63 << 64)
        for number, value in fields_of(message)
        if number in names
    }


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return {}
