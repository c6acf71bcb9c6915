import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

TASK = "apps.content.tasks.index_words"


def schedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.create(
        name="Index the words of new items", func=TASK, schedule_type="H"
    )


def unschedule(apps: Apps, schema_editor: object) -> None:
    apps.get_model("django_q", "Schedule").objects.filter(func=TASK).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0002_bin"),
        ("django_q", "0019_alter_task_options_alter_ormq_key_alter_ormq_lock_and_more"),
        ("llm", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ItemWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.CharField(max_length=40)),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="indexed_text",
            field=models.TextField(
                default="",
                editable=False,
                help_text="Its search text when its words were last indexed.",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("indexed_text", models.F("search_text")), _negated=True),
                fields=["owner"],
                name="item_unindexed",
            ),
        ),
        migrations.AddField(
            model_name="itemword",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="content.item"
            ),
        ),
        migrations.AddField(
            model_name="itemword",
            name="owner",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="itemword",
            index=models.Index(fields=["owner", "word", "item"], name="item_by_word"),
        ),
        migrations.RunPython(schedule, unschedule),
    ]
