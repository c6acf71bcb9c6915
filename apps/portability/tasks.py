"""An upload's import, as a job."""

from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from tempfile import TemporaryFile
from typing import IO
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from apps.jobs.failures import JobError
from apps.jobs.files import discard_files, keep_longer, pieces_of
from apps.jobs.models import Job, StoredFile
from apps.jobs.work import Task, Work

from .importers import importer_for
from .importers.base import Incoming
from .models import Upload
from .outcomes import Report, UnusableFileError
from .running import clear_import, import_file

FETCHING_SHARE = 0.1


class Import(Task):
    function = "apps.portability.tasks.import_upload"
    resumes = True
    ends_in_long_transaction = True

    def stopped(self, job: Job, now: datetime) -> None:
        clear_import(UUID(job.arguments["upload_id"]))

    def retried(self, job: Job, now: datetime) -> None:
        for upload in _upload_of(job):
            keep_longer(upload.file, now)

    def explain(self, job: Job) -> str:
        return f"{super().explain(job)} Nothing was added."

    def next_page(self, job: Job) -> str:
        if upload := _upload_of(job).first():
            return reverse("portability:upload", args=[upload.uuid])
        return ""


def import_upload(work: Work, upload_id: str) -> None:
    upload = _upload_of(work.job).first()
    if upload is None:
        raise JobError("The file is no longer kept, so upload it again.")

    def progress(step: str, done: float) -> None:
        work.progress(step, FETCHING_SHARE + (1 - FETCHING_SHARE) * done)

    # A package is read out of order, for which each of its small files would cost a piece.
    with TemporaryFile() as copy:
        incoming = _fetched(upload, copy, work)
        try:
            import_file(
                owner=upload.owner,
                prepare=partial(importer_for(copy).prepare, incoming),
                key=UUID(upload_id),
                progress=progress,
                finish=partial(_finish, work, upload),
            )
        except UnusableFileError as error:
            raise JobError(str(error)) from error


def _upload_of(job: Job) -> QuerySet[Upload]:
    kept = Upload.objects.filter(job=job, file__expires_at__gt=timezone.now())
    return kept.select_related("file", "owner")


def _fetched(upload: Upload, copy: IO[bytes], work: Work) -> Incoming:
    incoming = Incoming.of(upload)
    for piece in pieces_of(incoming.file):
        work.progress("Opening the file", FETCHING_SHARE * copy.tell() / (upload.file.size or 1))
        copy.write(piece)
    return replace(incoming, file=copy)


def _finish(work: Work, upload: Upload, report: Report) -> None:
    """An empty file takes the uploaded one's place, so that the report expires as that would."""
    work.finish()
    file = upload.file
    empty = StoredFile.objects.create(
        owner=upload.owner, name=file.name, size=0, expires_at=file.expires_at
    )
    Upload.objects.filter(pk=upload.pk).update(outcome=asdict(report), file=empty, summary={})
    discard_files([file.pk])
