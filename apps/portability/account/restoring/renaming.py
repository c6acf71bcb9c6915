"""Gives a twin to each UUID that this instance has already, as when the file came from here.

That goes for UUIDs which the file only mentions, too: none is left pointing at a stranger's row.
"""

import re
from collections.abc import Iterable
from uuid import UUID

from django.apps import apps
from django.db import models

from apps.content.batches import batches
from apps.content.drafts import ItemDraft
from apps.memory.seeds import twin_of

from ..tables import Table, tables
from .staging import Stage

MENTION = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def rename_taken(stage: Stage) -> None:
    stage.execute("CREATE TABLE mentions (uuid PRIMARY KEY) WITHOUT ROWID")
    stage.execute("CREATE TABLE twins (uuid PRIMARY KEY, twin) WITHOUT ROWID")
    _find_taken(stage)
    if not stage.execute("SELECT 1 FROM twins").fetchone():
        return

    def twin(match: re.Match[str]) -> str:
        found = stage.execute("SELECT twin FROM twins WHERE uuid = ?", [_hex(match[0])]).fetchone()
        if found is None:
            return match[0]
        return str(UUID(found[0]) if "-" in match[0] else found[0])

    stage.create_function("renamed", 1, lambda text: text and MENTION.sub(twin, text))
    for name, table in tables().items():
        if columns := [*(["uuid"] if table.key == ["uuid"] else []), *_mentioning(table)]:
            changes = ", ".join(f'"{column}" = renamed("{column}")' for column in columns)
            stage.execute(f'UPDATE "{name}" SET {changes}')
    stage.create_function(
        "fingerprint_of", 1, lambda key: ItemDraft("", "", origin=key).fingerprint
    )
    stage.execute(
        """UPDATE "content.item" SET fingerprint = fingerprint_of(origin) WHERE origin != ''"""
    )


def _find_taken(stage: Stage) -> None:
    for name, table in tables().items():
        for column in _mentioning(table):
            texts = stage.execute(f'SELECT "{column}" FROM "{name}" WHERE "{column}" IS NOT NULL')
            found = ([_hex(uuid)] for (text,) in texts for uuid in MENTION.findall(text))
            stage.executemany("INSERT OR IGNORE INTO mentions VALUES (?)", found)
    for name, table in tables().items():
        if table.key == ["uuid"]:
            _note_taken(stage, table.model, stage.execute(f'SELECT uuid FROM "{name}"'))
            stage.execute(f'DELETE FROM mentions WHERE uuid IN (SELECT uuid FROM "{name}")')
    for model in apps.get_models():
        if any(field.name == "uuid" for field in model._meta.fields):
            _note_taken(stage, model, stage.execute("SELECT uuid FROM mentions"))


def _note_taken(stage: Stage, model: type[models.Model], rows: Iterable[tuple[str]]) -> None:
    for batch in batches(uuid for (uuid,) in rows):
        taken = model._base_manager.filter(uuid__in=batch).values_list("uuid", flat=True)
        twins = [(uuid.hex, twin_of(uuid).hex) for uuid in taken]
        stage.executemany("INSERT OR IGNORE INTO twins VALUES (?, ?)", twins)


def _mentioning(table: Table) -> list[str]:
    """The columns that may name a row without a foreign key. A tidbit's origin names its deck."""
    return [
        field.name
        for field in table.fields
        if field.name != "uuid"
        and (isinstance(field, models.JSONField | models.UUIDField) or field.name == "origin")
    ]


def _hex(uuid: str) -> str:
    return uuid.replace("-", "").lower()
