"""An upload's life: stored, checked, previewed, and handed to a job."""

from datetime import datetime
from typing import IO

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.jobs.files import add_piece, begin_file, discard_files, end_file, keep_longer, store_file
from apps.jobs.models import Job, StoredFile
from apps.jobs.models.files import PIECE_BYTES
from apps.jobs.operations import start_job, withdraw_jobs
from apps.jobs.tasks import run_job

from .importers import check_file
from .importers.base import Incoming, Options, Summary
from .models import Upload
from .outcomes import UnusableFileError
from .tasks import Import

MAX_WAITING_UPLOADS = 5
MAX_INLINE_BYTES = 100 * 1024
MAX_LIGHT_BYTES = 1024 * 1024
PART_BYTES = 4 * PIECE_BYTES
ANY_TYPE = "application/octet-stream"


def keep_upload(*, incoming: Incoming, now: datetime) -> Upload:
    incoming.file.seek(0)
    file = store_file(
        owner_id=incoming.owner.pk,
        source=incoming.file,
        name=incoming.file_name,
        content_type=ANY_TYPE,
        now=now,
    )
    return _add_upload(file, incoming.options, incoming.summary, now)


def begin_upload(*, owner: Learner, name: str, options: Options, now: datetime) -> Upload:
    file = begin_file(owner_id=owner.pk, name=name, content_type=ANY_TYPE, now=now)
    return _add_upload(file, options, None, now)


def add_part(upload: Upload, part: IO[bytes], *, start: int, size: int) -> bool:
    """False unless it is all of the file's next part, or of an earlier one again."""
    file, end = upload.file, min(start + PART_BYTES, size)
    if file.size is not None:
        return file.size == size
    if start % PART_BYTES or start >= size or start > file.pieces.count() * PIECE_BYTES:
        return False
    for position in range(start, end, PIECE_BYTES):
        data = part.read(PIECE_BYTES)
        if len(data) != min(PIECE_BYTES, size - position):
            return False
        add_piece(file, start=position, data=data)
    if end == size:
        end_file(file, size)
    return True


def check_upload(*, upload: Upload) -> None:
    """Raises `UnusableFileError`. It reads the file only the first time."""
    if upload.file.size is None:
        raise UnusableFileError("Only a part of the file arrived. Choose it again.")
    if upload.summary is None:
        upload.summary = check_file(Incoming.of(upload))
        with learner_lock(upload.owner_id):
            Upload.objects.filter(pk=upload.pk).update(summary=upload.summary)


def start_import(*, upload: Upload, options: Options, now: datetime) -> None:
    """Imports a small file at once, and hands a large one to the worker."""
    size = upload.file.size or 0
    with learner_lock(upload.owner_id):
        previewed = Upload.objects.filter(pk=upload.pk, job=None)
        if not previewed.exists():  # A double click starts nothing.
            return
        job = start_job(
            task=Import,
            owner_id=upload.owner_id,
            title=f"Importing {upload.file.name}",
            arguments={"upload_id": str(upload.uuid)},
            is_large=size > MAX_LIGHT_BYTES,
            enqueue=size > MAX_INLINE_BYTES,
            now=now,
        )
        previewed.update(job=job, options=options)
        keep_longer(upload.file, now)
    if size <= MAX_INLINE_BYTES:
        run_job(job.pk)


def reopen_preview(*, upload: Upload, now: datetime) -> None:
    with learner_lock(upload.owner_id):
        if upload.job and upload.job.has_stopped:
            withdraw_jobs(jobs=Job.objects.filter(pk=upload.job.pk), now=now)
            Upload.objects.filter(pk=upload.pk).update(job=None)


def discard_upload(*, upload: Upload, now: datetime) -> None:
    with learner_lock(upload.owner_id):
        if upload.job_id:
            withdraw_jobs(jobs=Job.objects.filter(pk=upload.job_id), now=now)
        Upload.objects.filter(pk=upload.pk).delete()
        discard_files([upload.file_id])


def _add_upload(
    file: StoredFile, options: Options, summary: Summary | None, now: datetime
) -> Upload:
    with learner_lock(file.owner_id):
        upload = Upload.objects.create(
            owner_id=file.owner_id, file=file, options=options, summary=summary
        )
        started = [Job.Status.WAITING, Job.Status.RUNNING, Job.Status.DONE]
        waiting = Upload.objects.filter(owner=file.owner_id).exclude(job__status__in=started)
        for old in waiting.order_by("-id")[MAX_WAITING_UPLOADS:]:
            discard_upload(upload=old, now=now)
    return upload
