"""The smallest collection that Anki imports with history: schema 11, with no indexes."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from itertools import chain, repeat
from typing import Any

from apps.accounts.days import ROLLOVER_HOUR
from apps.notes.masks import mask_fields
from apps.notes.note_types import NoteType

from ..type_options import FieldOptions, TemplateOptions, TypeOptions

TABLES = """
    CREATE TABLE col (
        id INTEGER PRIMARY KEY, crt, mod DEFAULT 0, scm DEFAULT 0, ver DEFAULT 11, dty DEFAULT 0,
        usn DEFAULT 0, ls DEFAULT 0, conf, models, decks, dconf, tags DEFAULT '{}'
    );
    CREATE TABLE notes (
        id INTEGER PRIMARY KEY, guid, mid, mod, usn DEFAULT 0, tags, flds, sfld DEFAULT '',
        csum DEFAULT 0, flags DEFAULT 0, data DEFAULT ''
    );
    CREATE TABLE cards (
        id INTEGER PRIMARY KEY, nid, did, ord, mod DEFAULT 0, usn DEFAULT 0, type, queue, due, ivl,
        factor, reps, lapses, left DEFAULT 0, odue DEFAULT 0, odid DEFAULT 0, flags DEFAULT 0, data
    );
    CREATE TABLE revlog (
        id INTEGER PRIMARY KEY, cid, usn DEFAULT 0, ease, ivl, lastIvl, factor, time, type
    );
    CREATE TABLE graves (usn, oid, type);
"""
ADD_SETUP = (
    "INSERT INTO col (id, crt, mod, conf, models, decks, dconf) VALUES (1, ?, ?, ?, ?, ?, ?)"
)
ADD_NOTE = "INSERT INTO notes (id, guid, mid, mod, tags, flds) VALUES (?, ?, ?, ?, ?, ?)"
ADD_CARD = """
    INSERT INTO cards (id, nid, did, ord, type, queue, due, ivl, factor, reps, lapses, data, flags)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
# A review's id is its time, made unique. They wait here until all can be numbered in order.
WAITING_TABLE = "CREATE TEMP TABLE waiting (at, cid, ease, ivl, lastIvl, factor, time, type);"
ADD_WAITING_REVIEW = "INSERT INTO waiting VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
WAITING_REVIEWS = "SELECT * FROM waiting ORDER BY at, rowid"
ADD_REVIEW = """
    INSERT INTO revlog (id, cid, ease, ivl, lastIvl, factor, time, type)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
"""
IMAGE_OCCLUSION_KIND = 6
PRESET = {
    **{"id": 1, "name": "Default", "mod": 0, "usn": 0, "maxTaken": 60, "autoplay": True},
    **{"timer": 0, "new": {}, "rev": {}, "lapse": {}},
}


def setup_row(
    created: datetime, now: datetime, note_types: Iterable[NoteType], deck_names: Mapping[int, str]
) -> tuple[object, ...]:
    settings = {
        "schedVer": 2,  # Without it, Anki reads a Good while learning as an Easy.
        "creationOffset": -(created.utcoffset() or timedelta()) // timedelta(minutes=1),
        "rollover": ROLLOVER_HOUR,
        "madeByMnemo": True,  # Anki does not pass it on.
    }
    models = {each.id: _model(each) for each in note_types}
    decks = {key: _deck(key, name) for key, name in deck_names.items()}
    times = int(created.timestamp()), int(now.timestamp() * 1000)
    return *times, *map(json.dumps, (settings, models, decks, {1: PRESET}))


def _model(note_type: NoteType) -> dict[str, Any]:
    """With a `mod` of zero, so that it never replaces the type that Anki has."""
    options = TypeOptions.of(note_type.options)
    fields = zip(note_type.fields, chain(options.flds, repeat(FieldOptions())), strict=False)
    templates = zip(
        note_type.templates, chain(options.tmpls, repeat(TemplateOptions())), strict=False
    )
    model: dict[str, Any] = {
        **options.model_dump(),
        **{"id": note_type.id, "name": note_type.name, "type": int(note_type.is_cloze)},
        **{"mod": 0, "usn": 0, "did": None, "css": note_type.css},
        "flds": [
            {"name": name, "ord": index, **own.model_dump()}
            for index, (name, own) in enumerate(fields)
        ],
        "tmpls": [
            {"name": each.name, "ord": index, "qfmt": each.question, "afmt": each.answer}
            | own.model_dump()
            for index, (each, own) in enumerate(templates)
        ],
    }
    if not options.originalStockKind and (places := mask_fields(note_type)):
        # By these Anki opens its mask editor, and finds the masks, picture, header and extra.
        model["originalStockKind"] = IMAGE_OCCLUSION_KIND
        others = (index for index in range(len(note_type.fields)) if index not in places)
        for tag, index in enumerate([*places, *others]):
            model["flds"][index]["tag"] = tag
    return model


def _deck(key: int, name: str) -> dict[str, Any]:
    counts = dict.fromkeys(("newToday", "revToday", "lrnToday", "timeToday"), (0, 0))
    return {"id": key, "name": name, "usn": 0, "collapsed": False, "dyn": 0, "conf": 1, **counts}
