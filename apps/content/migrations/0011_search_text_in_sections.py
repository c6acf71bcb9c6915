"""Search text gains sections, so that a search can name a side or a tag."""

from typing import Any

from django.db import migrations

from apps.content.drafts import ItemDraft

BATCH_SIZE = 500
FIELDS = ("front", "back", "reading", "notes", "hooks", "faces", "accepted", "accepted_fronts")
# An item whose words were indexed stays so.
REWRITE = """UPDATE content_item SET search_text = %s,
    indexed_text = CASE WHEN indexed_text = search_text THEN %s ELSE '' END WHERE id = %s"""


def _rewrite(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    items = apps.get_model("content", "Item")._base_manager.using(connection.alias)
    rows = items.order_by("id").values("id", "tags", *FIELDS)
    last = 0
    while batch := list(rows.filter(id__gt=last)[:BATCH_SIZE]):
        last, changes = batch[-1]["id"], []
        for row in batch:
            fields = {name: row[name] for name in FIELDS}
            text = ItemDraft(tags=tuple(row["tags"].split()), **fields).search_text
            changes.append((text, text, row["id"]))
        with connection.cursor() as cursor:
            cursor.executemany(REWRITE, changes)


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0010_deck_tree"),
    ]

    operations = [
        migrations.RunPython(_rewrite, migrations.RunPython.noop),
    ]
