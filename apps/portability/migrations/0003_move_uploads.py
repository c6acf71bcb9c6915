from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

from apps.jobs.failures import INTERRUPTED
from apps.jobs.operations import queue_job
from apps.jobs.upgrading import store_column, take_from_queue

OLD_TASKS = ["apps.portability.tasks.run_import", "apps.portability.tasks.forget_upload"]
JOB_STATUSES = {"running": "waiting", "failed": "failed", "done": "done"}


def move_uploads(apps: Any, schema_editor: object) -> None:
    for function in OLD_TASKS:
        take_from_queue(apps, function)
    apps.get_model("django_q", "Schedule").objects.filter(func__in=OLD_TASKS).delete()
    uploads = apps.get_model("portability", "Upload").objects
    for upload in list(uploads.defer("data")):
        row = uploads.filter(pk=upload.pk)
        file = store_column(
            apps,
            row,
            "data",
            owner_id=upload.owner_id,
            name=upload.file_name,
            content_type="application/octet-stream",
            expires_at=timezone.now() + timedelta(days=1),
        )
        job = _job_for(apps, upload) if upload.status in JOB_STATUSES else None
        row.update(data=b"", file=file, job=job)


def _job_for(apps: Any, upload: Any) -> Any:
    now, status = timezone.now(), JOB_STATUSES[upload.status]
    job = apps.get_model("jobs", "Job").objects.create(
        owner_id=upload.owner_id,
        task="apps.portability.tasks.Import",
        arguments={"upload_id": str(upload.uuid)},
        title=f"Importing {upload.file_name}",
        is_large=True,
        status=status,
        reason=(upload.message or INTERRUPTED) if status == "failed" else "",
        created_at=now,
        changed_at=now,
        beat_at=now,
    )
    if status == "waiting":
        queue_job(job.pk)
    return job


class Migration(migrations.Migration):
    dependencies = [("portability", "0002_upload_file_and_job")]

    operations = [migrations.RunPython(move_uploads, migrations.RunPython.noop)]
