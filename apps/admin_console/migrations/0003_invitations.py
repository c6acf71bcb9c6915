from django.apps.registry import Apps
from django.db import migrations, models


def keep_sign_ups_open(apps: Apps, schema_editor: object) -> None:
    """Opening sign-ups used to store nothing but its line in the console's record."""
    actions = apps.get_model("admin_console", "Action").objects
    last = actions.filter(kind__in=["pause", "resume"]).order_by("id").last()
    if last and last.kind == "resume":
        choices = apps.get_model("accounts", "SignUpChoice").objects
        choices.get_or_create(pk=1, defaults={"is_open": True, "since": last.at})


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_invitations"), ("admin_console", "0002_hourly_purge")]

    operations = [
        migrations.AlterField(
            "action",
            "kind",
            models.CharField(
                choices=[
                    ("unlock", "unlocked the console"),
                    ("wrong_password", "gave a wrong console password"),
                    ("set_password", "set a new password for"),
                    ("remove", "removed a learner"),
                    ("pause", "made sign-ups by invitation"),
                    ("resume", "opened sign-ups"),
                    ("allow_inviting", "allowed invitations by"),
                    ("stop_inviting", "stopped invitations by"),
                    ("retry", "retried a job"),
                    ("dismiss", "dismissed a failed job"),
                    ("test_model", "tested the model connection"),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(keep_sign_ups_open, migrations.RunPython.noop),
    ]
