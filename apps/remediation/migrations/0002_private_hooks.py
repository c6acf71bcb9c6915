from django.apps.registry import Apps
from django.db import migrations

from apps.remediation.upgrading import separate_hooks


def move_hooks(apps: Apps, schema_editor: object) -> None:
    separate_hooks(apps)


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0004_item_hooks"),
        ("practice", "0003_time_received"),
        ("remediation", "0001_initial"),
    ]

    operations = [migrations.RunPython(move_hooks)]
