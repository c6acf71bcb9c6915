import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_faults_and_dismissal"), ("portability", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="file",
            field=models.ForeignKey(
                null=True,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="jobs.storedfile",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="job",
            field=models.ForeignKey(
                blank=True,
                help_text="Its import.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="jobs.job",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="summary",
            field=models.JSONField(
                blank=True,
                help_text="For the preview. Null until the file has been checked.",
                null=True,
            ),
        ),
    ]
