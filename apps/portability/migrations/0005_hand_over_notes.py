from django.db import migrations


class Migration(migrations.Migration):
    """The tables stay, with their rows. `notes.0001_initial` takes them over."""

    dependencies = [("portability", "0004_upload_without_state")]

    operations = [
        migrations.AlterModelTable("AnkiNote", "notes_note"),
        migrations.AlterModelTable("AnkiNoteType", "notes_storednotetype"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("AnkiNote"),
                migrations.DeleteModel("AnkiNoteType"),
            ]
        ),
    ]
