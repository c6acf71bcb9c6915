from django.apps.registry import Apps
from django.db import migrations, models

from apps.content.upgrading import mark_extra_entries


def mark(apps: Apps, schema_editor: object) -> None:
    mark_extra_entries(apps)


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0013_indexes_for_searching"),
    ]

    operations = [
        migrations.AddField(
            model_name="deckitem",
            name="is_extra",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="The item had an entry already. It leads to the few that are in several decks.",
            ),
        ),
        migrations.AddIndex(
            model_name="deckitem",
            index=models.Index(
                condition=models.Q(("is_extra", True)),
                fields=["deck", "item"],
                name="entry_is_extra",
            ),
        ),
        migrations.RunPython(mark, migrations.RunPython.noop),
    ]
