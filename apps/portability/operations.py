from datetime import datetime, timedelta

from django.db.models import QuerySet
from django_q.tasks import async_task, schedule

from apps.accounts.locking import learner_lock

from .importers.base import Incoming, Options
from .models import JOB_TIME_LIMIT, Upload
from .tasks import run_import

KEPT_FOR = timedelta(days=1)
MAX_WAITING_UPLOADS = 5
MAX_INLINE_BYTES = 100 * 1024


def keep_upload(*, incoming: Incoming, now: datetime) -> Upload:
    with learner_lock(incoming.owner.pk):
        upload = Upload.objects.create(
            owner=incoming.owner,
            file_name=incoming.file_name,
            data=incoming.data,
            options=incoming.options,
            updated_at=now,
        )
        waiting = incoming.owner.uploads.filter(
            status__in=[Upload.Status.PREVIEW, Upload.Status.FAILED]
        )
        Upload.objects.filter(
            id__in=waiting.order_by("-id")[MAX_WAITING_UPLOADS:].values("id")
        ).delete()
        schedule("apps.portability.tasks.forget_upload", upload.pk, next_run=now + KEPT_FOR)
    return upload


def start_import(*, upload: Upload, options: Options, now: datetime) -> None:
    """Imports a small file at once, and hands a large one to the worker."""
    is_small = len(upload.data) <= MAX_INLINE_BYTES
    with learner_lock(upload.owner_id):
        # A double click finds the row changed, and starts nothing.
        started = _unchanged(upload).update(
            status=Upload.Status.RUNNING,
            options=options,
            message="Waiting to start",
            progress=0,
            updated_at=now,
        )
        if started and not is_small:
            async_task(
                "apps.portability.tasks.run_import", upload.pk, timeout=JOB_TIME_LIMIT.seconds
            )
    if started and is_small:
        run_import(upload.pk)


def reopen_preview(*, upload: Upload, now: datetime) -> None:
    with learner_lock(upload.owner_id):
        _unchanged(upload).update(status=Upload.Status.PREVIEW, updated_at=now)


def _unchanged(upload: Upload) -> QuerySet[Upload]:
    return Upload.objects.filter(pk=upload.pk, status=upload.status, updated_at=upload.updated_at)
