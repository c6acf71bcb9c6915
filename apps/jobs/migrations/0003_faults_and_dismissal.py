from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_hourly_purge"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("foreseen", "The task gave its own reason"),
                    ("stuck", "It made no progress"),
                    ("interrupted", "Its process stopped"),
                    ("no_room", "The server could not save"),
                    ("unexpected", "An unexpected error"),
                ],
                help_text="Why it failed.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="fault",
            field=models.TextField(
                blank=True, help_text="If the failure was not foreseen, its cause."
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="is_dismissed",
            field=models.BooleanField(default=False, help_text="The Library no longer lists it."),
        ),
        migrations.AlterField(
            model_name="storedfile",
            name="expires_at",
            field=models.DateTimeField(db_index=True, help_text="Empty if it is kept.", null=True),
        ),
    ]
