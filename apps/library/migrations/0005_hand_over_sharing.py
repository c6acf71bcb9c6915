from django.db import migrations

MODELS = ("CopiedItem", "Copy", "Share", "Membership", "Team")


class Migration(migrations.Migration):
    """The tables stay, with their rows. `classes.0001_initial` takes them over."""

    dependencies = [("library", "0004_replacements")]

    operations = [
        *(migrations.AlterModelTable(name, f"classes_{name.lower()}") for name in MODELS),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MODELS]
        ),
    ]
