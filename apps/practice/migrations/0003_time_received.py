from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def copy_times(apps: Apps, schema_editor: object) -> None:
    """Until now an answer was dated when it arrived."""
    apps.get_model("practice", "Attempt").objects.update(received_at=F("answered_at"))


class Migration(migrations.Migration):
    dependencies = [("practice", "0002_bin")]

    operations = [migrations.RunPython(copy_times, migrations.RunPython.noop)]
