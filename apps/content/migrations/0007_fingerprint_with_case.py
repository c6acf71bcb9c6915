"""Capitals tell two items apart, as in `sie` and `Sie`."""

import unicodedata
from functools import partial
from hashlib import blake2b
from typing import Any

from django.db import migrations

BATCH_SIZE = 2_000


def _fingerprint(sides: str) -> int:
    identity = " ".join(sides.split())
    return int.from_bytes(blake2b(identity.encode(), digest_size=8).digest(), signed=True)


def _rewrite(apps: Any, schema_editor: Any, *, with_case: bool) -> None:
    connection = schema_editor.connection
    items = apps.get_model("content", "Item")._base_manager.using(connection.alias)
    rows = items.filter(origin="").order_by("id").values_list("id", "front", "back", "reading")
    last = 0
    while batch := list(rows.filter(id__gt=last)[:BATCH_SIZE]):
        last, changes = batch[-1][0], []
        for pk, *texts in batch:
            sides = unicodedata.normalize("NFC", "\x00".join(texts))
            if sides != sides.lower():
                changes.append((_fingerprint(sides if with_case else sides.lower()), pk))
        with connection.cursor() as cursor:
            cursor.executemany("UPDATE content_item SET fingerprint = %s WHERE id = %s", changes)


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0006_media_in_pieces"),
    ]

    operations = [
        migrations.RunPython(partial(_rewrite, with_case=True), partial(_rewrite, with_case=False)),
    ]
