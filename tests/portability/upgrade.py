"""Leaves uploads and media as the last release did, migrates, and prints what became of them."""

import json
from random import Random
from uuid import UUID

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django_q.models import Schedule
from django_q.tasks import async_task, schedule

from apps.content.media import open_media
from apps.content.models import Item, Media
from apps.jobs.files import open_file
from apps.portability.models import Upload
from tests.worker import run_jobs

SIZES = [9, 65_537, 34_000_001]
UPLOADS = {"preview": b"Hund,dog", "running": b"Maus,mouse", "failed": b"Kuh,cow", "done": b""}


def leave_files():
    call_command("migrate", "django_q", verbosity=0)
    released = [("accounts", "0001_initial"), ("portability", "0001_initial")]
    old = MigrationExecutor(connection).migrate(released).apps
    owner = old.get_model("accounts", "Learner").objects.create(email="ana@example.com")
    for size in SIZES:
        old.get_model("content", "Media").objects.create(
            owner=owner, digest=UUID(int=size), size=size, data=Random(size).randbytes(size)
        )
    for status, data in UPLOADS.items():
        upload = old.get_model("portability", "Upload").objects.create(
            owner=owner,
            file_name=f"{status}.csv",
            data=data,
            status=status,
            message="No row can be imported.",
            outcome={"decks": ["Earlier"]} if status == "done" else {},
            updated_at=timezone.now(),
        )
        schedule("apps.portability.tasks.forget_upload", upload.pk)
        if status == "running":
            async_task("apps.portability.tasks.run_import", upload.pk)


def described(upload):
    job = [upload.job.status, upload.job.reason] if upload.job else None
    return [open_file(upload.file).read().decode(), job, upload.outcome.get("decks")]


def main():
    leave_files()
    call_command("migrate", verbosity=0)
    run_jobs()
    media = [
        [len(row.data), open_media(row).read() == Random(row.size).randbytes(row.size)]
        for row in Media.objects.order_by("size")
    ]
    found = {
        "media": media,
        "uploads": {str(upload): described(upload) for upload in Upload.objects.all()},
        "items": list(Item.objects.values_list("front", flat=True)),
        "schedules": Schedule.objects.filter(func__endswith="forget_upload").count(),
    }
    print(json.dumps(found))
