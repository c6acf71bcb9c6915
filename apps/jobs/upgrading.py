"""For migrations that turn earlier work into jobs, and earlier files into pieces."""

from typing import Any

from django.apps.registry import Apps
from django.core.signing import BadSignature
from django.db.models import BinaryField, QuerySet
from django.db.models.functions import Length, Substr
from django.utils import timezone
from django_q.signing import SignedPackage

from .models.files import PIECE_BYTES
from .models.jobs import MAX_TITLE_LENGTH
from .operations import queue_job

# SQLite reads a whole value to give any part of it, so the parts are few.
BYTES_PER_READ = 64 * PIECE_BYTES


def take_from_queue(apps: Apps, function: str) -> set[int]:
    """Deletes the queued and failed calls of a function, and returns the ids that they had."""
    failures = apps.get_model("django_q", "Task").objects.filter(func=function)
    ids = {failure.args[0] for failure in failures}
    failures.delete()
    for queued in apps.get_model("django_q", "OrmQ").objects.all():
        try:
            call = SignedPackage.loads(queued.payload)
        except BadSignature:  # It was queued under another secret key, so no worker will run it.
            continue
        if call["func"] == function:
            ids.add(call["args"][0])
            queued.delete()
    return ids


def add_job(apps: Apps, *, title: str, reason: str = "", **fields: Any) -> None:
    """It is queued or, given a reason, has failed."""
    now = timezone.now()
    job = apps.get_model("jobs", "Job").objects.create(
        title=title[:MAX_TITLE_LENGTH],
        status="failed" if reason else "waiting",
        cause="foreseen" if reason else "",
        reason=reason,
        created_at=now,
        changed_at=now,
        beat_at=now,
        **fields,
    )
    if not reason:
        queue_job(job.pk)


def store_column(apps: Apps, row: QuerySet[Any], column: str, **fields: Any) -> Any:
    """Copies the one row's value into a new stored file, which has the other `fields`."""
    size = row.values_list(Length(column), flat=True).get()
    file = apps.get_model("jobs", "StoredFile").objects.create(size=size, **fields)
    for start in range(0, size, BYTES_PER_READ):
        part = Substr(column, start + 1, BYTES_PER_READ, output_field=BinaryField())
        data = row.values_list(part, flat=True).get()
        for offset in range(0, len(data), PIECE_BYTES):
            number = (start + offset) // PIECE_BYTES
            file.pieces.create(number=number, data=data[offset : offset + PIECE_BYTES])
    return file
