from django.apps.registry import Apps
from django.db import migrations

from apps.memory.upgrading_decks import completing_trees


def complete_trees(apps: Apps, schema_editor: object) -> None:
    for _ in completing_trees(apps):
        pass


class Migration(migrations.Migration):
    dependencies = [("memory", "0009_due_dates_and_merges"), ("content", "0010_deck_tree")]

    operations = [migrations.RunPython(complete_trees, migrations.RunPython.noop)]
