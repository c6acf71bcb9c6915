from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count


def count_totals(apps: Apps, schema_editor: object) -> None:
    tallies = apps.get_model("memory", "Tally").objects
    day_total = apps.get_model("memory", "DayTotal")
    day_total.objects.all().delete()
    for owner_id in list(tallies.order_by("owner").values_list("owner", flat=True).distinct()):
        rows = tallies.filter(owner=owner_id).values("result", "day").annotate(count=Count("id"))
        totals = [day_total(owner_id=owner_id, **row) for row in rows.order_by()]
        day_total.objects.bulk_create(totals, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("memory", "0005_day_totals")]

    operations = [migrations.RunPython(count_totals, migrations.RunPython.noop)]
