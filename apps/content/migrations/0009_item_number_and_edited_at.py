"""Items get their numbers, and count as last edited when they were made."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import migrations, models

BATCH_SIZE = 2_000
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def _fill(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    items = apps.get_model("content", "Item")._base_manager.using(connection.alias)
    rows = items.order_by("id").values_list("id", "owner", "created_at")
    highest: dict[int, int] = {}
    last = 0
    while batch := list(rows.filter(id__gt=last)[:BATCH_SIZE]):
        last, changes = batch[-1][0], []
        for pk, owner, created_at in batch:
            milliseconds = (created_at - EPOCH) // timedelta(milliseconds=1)
            highest[owner] = max(highest.get(owner, 0) + 1, milliseconds)
            changes.append((highest[owner], pk))
        with connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE content_item SET number = %s, edited_at = created_at WHERE id = %s", changes
            )
    connection.check_constraints()  # PostgreSQL alters no table that has checks pending.


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0008_media_kept_until"),
    ]

    operations = [
        migrations.AddField("item", "number", models.BigIntegerField(null=True)),
        migrations.AddField("item", "edited_at", models.DateTimeField(null=True)),
        migrations.RunPython(_fill, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="item",
            name="number",
            field=models.BigIntegerField(
                editable=False,
                help_text="Its note id for Anki: milliseconds at creation, or Anki's own.",
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="edited_at",
            field=models.DateTimeField(
                editable=False,
                help_text="When it was made, or when what it says or its tags last changed.",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("owner", "number"), name="item_number_once"),
        ),
    ]
