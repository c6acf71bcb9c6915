from django.apps.registry import Apps
from django.db import migrations, models

TASK = "apps.content.tasks.clear_uploads"


def schedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.create(
        name="Delete unused pictures and sounds", func=TASK, schedule_type="D"
    )


def unschedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.filter(func=TASK).delete()


class Migration(migrations.Migration):
    dependencies = [("content", "0007_fingerprint_with_case")]

    operations = [
        migrations.AddField(
            model_name="media",
            name="kept_until",
            field=models.DateTimeField(
                blank=True,
                help_text="An upload waits until then for an item to attach it.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="media",
            index=models.Index(
                condition=models.Q(("kept_until__isnull", False)),
                fields=["kept_until"],
                name="media_waiting",
            ),
        ),
        migrations.RunPython(schedule, unschedule),
    ]
