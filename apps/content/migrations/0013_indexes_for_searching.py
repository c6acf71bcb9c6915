from typing import Any

from django.conf import settings
from django.db import migrations, models


def _index_tags(apps: Any, schema_editor: Any) -> None:
    """The hourly job files tags too, so it must come back to the items that have any."""
    items = apps.get_model("content", "Item")._base_manager.using(schema_editor.connection.alias)
    items.exclude(tags="").update(indexed_text="")


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0012_deck_folded"),
        ("llm", "0002_runs_have_jobs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["owner", "created_at", "kind", "bin_entry"], name="item_by_creation"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["owner", "edited_at", "kind", "bin_entry"], name="item_by_edit"
            ),
        ),
        migrations.RunPython(_index_tags, migrations.RunPython.noop),
    ]
