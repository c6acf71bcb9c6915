from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

from django.db import connection
from django.urls import reverse
from django.utils import timezone

from apps.accounts.aside import second_connection
from apps.jobs.failures import JobError
from apps.jobs.files import store_file
from apps.jobs.models import Job
from apps.jobs.work import Task, Work

from ..account.downloads import DOWNLOADS
from ..exporters import FORMATS, ExportFormat
from ..outcomes import Progress
from .names import file_name

WRITING_SHARE = 0.8


class Export(Task):
    function = "apps.portability.exports.tasks.build"
    resumes = True

    def next_page(self, job: Job) -> str:
        return reverse("portability:export", args=[job.uuid])


def build(work: Work, format: str, deck_id: str | None) -> None:
    """On disk first: nothing can be stored from within the snapshot that the file is read from."""
    owner, now = work.job.owner, timezone.now()
    deck = owner.decks.filter(uuid=deck_id).first() if deck_id else None
    if deck_id and deck is None:
        raise JobError("That deck has been deleted.")
    export: ExportFormat[Any] = FORMATS[format] if deck else DOWNLOADS[format]
    work.progress("Writing the file")
    with TemporaryFile() as file:
        file.write(export.download_prefix)
        with _progress_from_snapshot(work) as progress:
            export.write(deck or owner, file, now, progress)
        size = file.tell()
        file.seek(0)
        stored = store_file(
            owner_id=owner.pk,
            source=file,
            name=file_name(deck or owner, export.extension, now),
            content_type=export.content_type,
            now=timezone.now(),
            on_piece=lambda done: work.progress(
                "Saving the file", WRITING_SHARE + (1 - WRITING_SHARE) * done / size
            ),
        )
    work.finish({"file": str(stored.uuid)})


@contextmanager
def _progress_from_snapshot(work: Work) -> Iterator[Progress]:
    """A snapshot cannot write, so it reports on a second connection."""

    def report(step: str, done: float) -> None:
        work.progress(step, WRITING_SHARE * done)

    if connection.in_atomic_block:  # Then none is taken.
        yield report
        return
    with second_connection() as aside:
        yield lambda step, done: aside(report, step, done)
