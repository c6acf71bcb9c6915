"""Notes' fields become searchable."""

from typing import Any

from django.db import migrations, models

from apps.notes.searching import search_text_of

BATCH_SIZE = 500


def _fill(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    notes = apps.get_model("notes", "Note")._base_manager.using(connection.alias)
    rows = notes.order_by("id").values_list("id", "fields")
    last = 0
    while batch := list(rows.filter(id__gt=last)[:BATCH_SIZE]):
        last = batch[-1][0]
        changes = [(search_text_of(fields), pk) for pk, fields in batch]
        with connection.cursor() as cursor:
            cursor.executemany("UPDATE notes_note SET search_text = %s WHERE id = %s", changes)


class Migration(migrations.Migration):
    dependencies = [
        ("notes", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="search_text",
            field=models.TextField(
                default="",
                editable=False,
                help_text="Empty if its item has been rewritten without it.",
            ),
        ),
        migrations.RunPython(_fill, migrations.RunPython.noop),
    ]
