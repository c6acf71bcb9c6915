from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0002_bin"),
        ("memory", "0006_count_day_totals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="card",
            name="buried_until",
            field=models.IntegerField(
                blank=True,
                help_text="The first study day on which it may be asked again.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="card",
            name="flag",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "No flag"),
                    (1, "Red"),
                    (2, "Orange"),
                    (3, "Green"),
                    (4, "Blue"),
                    (5, "Pink"),
                    (6, "Turquoise"),
                    (7, "Purple"),
                ],
                default=0,
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("buried_until__isnull", False)),
                fields=["owner", "buried_until"],
                name="card_by_buried_until",
            ),
        ),
    ]
