from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0003_word_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="hooks",
            field=models.TextField(
                blank=True, help_text="Memory hooks. No share carries them.", max_length=10000
            ),
        ),
    ]
