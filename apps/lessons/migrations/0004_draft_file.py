from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_faults_and_dismissal"), ("lessons", "0003_exercise_state")]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="file",
            field=models.ForeignKey(
                blank=True,
                help_text="Deleted once it is text.",
                null=True,
                on_delete=models.RESTRICT,
                related_name="+",
                to="jobs.storedfile",
            ),
        ),
    ]
