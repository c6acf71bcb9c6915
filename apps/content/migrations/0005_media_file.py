import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("content", "0004_item_hooks"), ("jobs", "0003_faults_and_dismissal")]

    operations = [
        migrations.AddField(
            model_name="media",
            name="file",
            field=models.ForeignKey(
                blank=True,
                help_text="Holds a large file, whose `data` is then empty.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="jobs.storedfile",
            ),
        ),
    ]
