import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over the tables that `portability` made."""

    initial = True

    dependencies = [
        ("content", "0006_media_in_pieces"),
        ("portability", "0005_hand_over_notes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="StoredNoteType",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("checksum", models.BigIntegerField()),
                        ("definition", models.JSONField(help_text="A `NoteType`.")),
                        (
                            "owner",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="note_types",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Note",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("fields", models.TextField(blank=True, help_text="As Anki joins them.")),
                        (
                            "modified",
                            models.BigIntegerField(
                                help_text="When it last changed in Anki, in Unix seconds."
                            ),
                        ),
                        (
                            "checksum",
                            models.BigIntegerField(
                                help_text="Of the note as it was last imported."
                            ),
                        ),
                        (
                            "item",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="note",
                                to="content.item",
                            ),
                        ),
                        (
                            "note_type",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="notes",
                                to="notes.storednotetype",
                            ),
                        ),
                    ],
                ),
                migrations.AddConstraint(
                    model_name="storednotetype",
                    constraint=models.UniqueConstraint(
                        fields=("owner", "checksum"), name="note_type_once"
                    ),
                ),
            ]
        )
    ]
