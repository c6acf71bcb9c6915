"""Packs as long work. A job has an owner, but the pack that it makes is everyone's."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.accounts.throttling import Rate
from apps.jobs.files import store_file
from apps.jobs.models import Job
from apps.jobs.models.files import MAX_FILE_NAME_LENGTH
from apps.jobs.models.jobs import JobQuerySet
from apps.jobs.operations import start_job
from apps.jobs.work import Task

from .limits import PackError
from .models import Pack, PackSettings
from .queries import pack_of
from .records import Languages

DOWNLOADS_OFF = "Whoever runs this Mnemo has turned off downloads of dictionaries."
DOWNLOADS_BY_A_LEARNER = Rate("pack download by", 10, timedelta(days=1))


class AddPack(Task):
    function = "apps.lexicon.tasks.add_uploads"
    is_listed = False

    def stopped(self, job: Job, now: datetime) -> None:
        remove_packs(Pack.objects.filter(builder=job.uuid.hex, status=Pack.Status.BUILDING))


class DownloadPack(AddPack):
    function = "apps.lexicon.tasks.add_downloads"


def remove_packs(packs: QuerySet[Pack]) -> None:
    """They go at once. The worker deletes their rows."""
    if packs.update(status=Pack.Status.REMOVED):
        async_task("apps.lexicon.operations.delete_removed", timeout=3600)


def pack_jobs(languages: Languages | None = None) -> JobQuerySet:
    """The newest first."""
    jobs = Job.objects.of(AddPack, DownloadPack).order_by("-pk")
    if languages is None:
        return jobs
    return jobs.filter(arguments__language=languages.language, arguments__into=languages.into)


def start_download(*, owner_id: int, languages: Languages, now: datetime) -> None:
    """Does nothing if the pack is there or on its way, whoever asked for it."""
    with learner_lock(owner_id):
        if pack_of(*languages) or pack_jobs(languages).unfinished().exists():
            return
        if not PackSettings.current().allows_downloads:
            raise PackError(DOWNLOADS_OFF)
        if not DOWNLOADS_BY_A_LEARNER.allows(owner_id, now):
            raise PackError(f"You can start {DOWNLOADS_BY_A_LEARNER.limit} downloads a day.")
        _start(DownloadPack, owner_id, languages, now)


def start_adding(
    *, owner_id: int, languages: Languages, uploads: Sequence[UploadedFile[bytes]], now: datetime
) -> None:
    files = [
        store_file(
            owner_id=owner_id,
            source=upload,
            name=(upload.name or "file")[-MAX_FILE_NAME_LENGTH:],
            content_type="application/octet-stream",
            now=now,
        )
        for upload in uploads
    ]
    _start(AddPack, owner_id, languages, now, file_ids=[file.pk for file in files])


def _start(
    task: type[Task], owner_id: int, languages: Languages, now: datetime, **more: object
) -> None:
    start_job(
        task=task,
        owner_id=owner_id,
        title=f"Adding {languages}",
        arguments=languages._asdict() | more,
        is_large=True,
        now=now,
    )
