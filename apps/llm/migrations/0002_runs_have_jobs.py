from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone

from apps.jobs.upgrading import add_job, take_from_queue


def give_runs_jobs(apps: Apps, schema_editor: object) -> None:
    """A call that was under way may have been paid for, so its learner decides about Retry."""
    take_from_queue(apps, "apps.llm.tasks.perform_run")
    runs = apps.get_model("llm", "GenerationRun").objects
    for pk, owner_id in runs.filter(status="queued").exclude(owner=None).values_list("pk", "owner"):
        add_job(
            apps,
            task="apps.llm.operations.ModelRun",
            owner_id=owner_id,
            title="Waiting for the AI model",
            arguments={"run_id": pk},
            subject=f"llm.generationrun:{pk}",
        )
    cut_off = runs.filter(status="running") | runs.filter(status="queued", owner=None)
    cut_off.update(status="failed", failure="interrupted", finished_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("llm", "0001_initial"),
        ("jobs", "0003_faults_and_dismissal"),
    ]

    operations = [
        migrations.AlterField(
            model_name="generationrun",
            name="failure",
            field=models.CharField(
                blank=True,
                choices=[
                    ("not_configured", "No AI model is set up on this Mnemo."),
                    ("daily_cap", "You have used today's AI allowance. It starts afresh at 04:00."),
                    (
                        "instance_cap",
                        "This Mnemo has used today's AI allowance for all its learners. "
                        "It starts afresh at 00:00 UTC.",
                    ),
                    ("too_large", "This is too much to send to the AI model at once."),
                    ("unreachable", "Mnemo could not reach the AI model."),
                    ("timeout", "The AI model took too long to answer."),
                    ("rate_limit", "The AI model is busy or out of credit. Try again in a minute."),
                    (
                        "provider_error",
                        "The AI model's service had a fault. Try again in a minute.",
                    ),
                    (
                        "bad_key",
                        "The AI model's service refused the key. Tell whoever runs this Mnemo.",
                    ),
                    (
                        "rejected",
                        "The AI model's service rejected the request. Whoever runs this Mnemo should check the model's name and address.",
                    ),
                    (
                        "not_a_model",
                        "Something other than an AI model answered. Whoever runs this Mnemo should check the model's address.",
                    ),
                    ("refusal", "The AI model declined to answer this."),
                    ("truncated", "The AI model's answer was cut off."),
                    ("invalid", "The AI model gave an answer that Mnemo could not use."),
                    ("no_speech", "The AI model heard no speech in this recording."),
                    (
                        "no_worker",
                        "Mnemo's background worker did not pick this up. If that happens again, tell whoever runs this Mnemo.",
                    ),
                    ("interrupted", "The work was interrupted before the AI model answered."),
                    ("cancelled", "This was cancelled before the AI model answered."),
                    ("internal", "Something went wrong in Mnemo while it was using the AI model."),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(give_runs_jobs),
    ]
