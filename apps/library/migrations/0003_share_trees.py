from django.db import migrations, models

ALONE = "The decks beneath it stay private."


class Migration(migrations.Migration):
    dependencies = [("library", "0002_redraw_notes")]

    operations = [
        migrations.AddField(
            model_name="copy",
            name="subdecks",
            field=models.JSONField(
                blank=True, default=dict, help_text="The decks beneath the original, as last taken."
            ),
        ),
        # Whoever shared `A` before there was a tree did not mean to share `A::B`.
        migrations.AddField(
            model_name="share",
            name="alone",
            field=models.BooleanField(default=True, help_text=ALONE),
        ),
        migrations.AlterField(
            model_name="share",
            name="alone",
            field=models.BooleanField(default=False, help_text=ALONE),
        ),
    ]
