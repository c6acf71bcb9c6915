from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Max, OuterRef, Subquery
from django.utils import timezone

from apps.memory.upgrading import mend_version_1


def follow_time(apps: Apps, schema_editor: object) -> None:
    events = apps.get_model("memory", "ReviewEvent").objects.filter(card=OuterRef("pk"))
    apps.get_model("memory", "Card")._base_manager.exclude(sequence=0).update(
        place=F("sequence"),
        last_at=Subquery(events.values("card").annotate(last=Max("at")).values("last")),
        counted_for=F("review_deck"),
    )
    mend_version_1(apps, now=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("memory", "0003_bin")]

    operations = [migrations.RunPython(follow_time)]
