from typing import Any

from django.db import migrations

from apps.jobs.upgrading import add_job, store_column, take_from_queue

INTERRUPTED = "The work stopped before it was finished."


def store_files(apps: Any, schema_editor: object) -> None:
    drafts = apps.get_model("lessons", "Draft").objects
    for pk in list(drafts.exclude(data=b"").values_list("pk", flat=True)):
        row = drafts.filter(pk=pk)
        owner_id, name = row.values_list("owner", "file_name").get()
        fields = {"owner_id": owner_id, "name": name, "content_type": "application/octet-stream"}
        row.update(file=store_column(apps, row, "data", **fields), data=b"")


def give_drafts_jobs(apps: Any, schema_editor: object) -> None:
    take_from_queue(apps, "apps.lessons.creation.tasks.work_on")
    drafts = apps.get_model("lessons", "Draft").objects.filter(stage__in=["reading", "finding"])
    for pk, owner_id, kind, problem in drafts.values_list("pk", "owner", "kind", "problem"):
        was_interrupted = problem.startswith(INTERRUPTED)
        add_job(
            apps,
            task="apps.lessons.creation.stages.ReadDraft",
            owner_id=owner_id,
            title="Reading a lesson’s material",
            arguments={"draft_id": pk},
            subject=f"lessons.draft:{pk}",
            reason=INTERRUPTED if was_interrupted else problem,
            can_retry=not problem or was_interrupted or kind == "url",
        )


class Migration(migrations.Migration):
    dependencies = [("lessons", "0004_draft_file")]

    operations = [migrations.RunPython(store_files), migrations.RunPython(give_drafts_jobs)]
