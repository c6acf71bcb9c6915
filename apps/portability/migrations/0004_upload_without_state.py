import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("portability", "0003_move_uploads")]

    operations = [
        *(
            migrations.RemoveField(model_name="upload", name=name)
            for name in ("data", "file_name", "message", "progress", "status", "updated_at")
        ),
        migrations.AlterField(
            model_name="upload",
            name="file",
            field=models.OneToOneField(
                help_text="Empty once it is imported.",
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="jobs.storedfile",
            ),
        ),
    ]
