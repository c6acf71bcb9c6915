from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0013_indexes_for_searching"),
        ("memory", "0010_decks_become_a_tree"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="tally",
            name="tally_by_day",
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("flag__gt", 0)),
                fields=["owner", "flag", "item", "bin_entry"],
                name="card_by_flag",
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                fields=["owner", "result", "day", "item", "card"], name="tally_by_day"
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                condition=models.Q(("result", 2)),
                fields=["owner", "result", "card", "item"],
                name="lapses",
            ),
        ),
    ]
