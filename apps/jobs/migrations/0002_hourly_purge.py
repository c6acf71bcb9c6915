from django.apps.registry import Apps
from django.db import migrations

TASK = "apps.jobs.tasks.purge"


def schedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.create(
        name="Delete old jobs and files", func=TASK, schedule_type="H"
    )


def unschedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.filter(func=TASK).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("django_q", "0019_alter_task_options_alter_ormq_key_alter_ormq_lock_and_more"),
    ]

    operations = [migrations.RunPython(schedule, unschedule)]
