import django.db.models.deletion
import uuid
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

TASK = "apps.board.reminders.tasks.queue_reminders"


def schedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.create(
        name="Send reminders", func=TASK, schedule_type="I", minutes=15
    )


def unschedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.filter(func=TASK).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("board", "0002_hourly_refresh"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                (
                    "hour",
                    models.PositiveSmallIntegerField(
                        default=18, help_text="On the learner's clock."
                    ),
                ),
                ("by_email", models.BooleanField(default=False)),
                ("site", models.URLField(blank=True, help_text="Where its links lead.")),
                (
                    "considered_on",
                    models.DateField(blank=True, help_text="The last study day.", null=True),
                ),
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminder",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PushDevice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.URLField(max_length=2000)),
                ("public_key", models.CharField(max_length=100)),
                ("secret", models.CharField(max_length=30)),
                (
                    "reminder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to="board.reminder",
                    ),
                ),
            ],
        ),
        migrations.RunPython(schedule, unschedule),
    ]
