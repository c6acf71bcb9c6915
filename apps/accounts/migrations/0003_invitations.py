from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_submission")]

    # A pause becomes the choice that sign-ups are not open.
    operations = [
        migrations.RemoveConstraint("signuppause", "one_sign_up_pause"),
        migrations.RenameModel("SignUpPause", "SignUpChoice"),
        migrations.AddField("signupchoice", "is_open", models.BooleanField(default=False)),
        migrations.AddConstraint(
            "signupchoice",
            models.CheckConstraint(condition=models.Q(id=1), name="one_sign_up_choice"),
        ),
        migrations.AddField(
            "learner",
            "may_invite",
            models.BooleanField(
                default=False, help_text="The links of the teams that they own make new accounts."
            ),
        ),
    ]
