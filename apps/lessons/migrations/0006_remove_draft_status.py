from django.db import migrations


class Migration(migrations.Migration):
    # PostgreSQL will not alter a table in the transaction that has changed its foreign keys.
    dependencies = [("lessons", "0005_drafts_have_jobs")]

    operations = [
        migrations.RemoveField(model_name="draft", name="data"),
        migrations.RemoveField(model_name="draft", name="problem"),
        migrations.RemoveField(model_name="draft", name="started"),
    ]
