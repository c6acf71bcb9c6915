from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0012_index_by_misses"),
    ]

    operations = [
        migrations.AddField(
            model_name="schedulerdefaults",
            name="is_for_new_decks",
            field=models.BooleanField(default=False),
        ),
    ]
