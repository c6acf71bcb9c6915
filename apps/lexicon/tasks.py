import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils import timezone

from apps.jobs.failures import JobError
from apps.jobs.files import discard_files, open_file
from apps.jobs.models import StoredFile
from apps.jobs.work import Work

from .building.staging import Added
from .downloads import UnreachableError, download, offer_for
from .jobs import DOWNLOADS_OFF
from .limits import NoRoomError, PackError
from .models import PackSettings
from .operations import add_files
from .queries import pack_of
from .records import Languages

DOWNLOADING_SHARE = 0.3


def add_downloads(work: Work, *, language: str, into: str) -> None:
    languages = Languages(language, into)
    if pack_of(*languages):
        return
    if not PackSettings.current().allows_downloads:
        raise JobError(DOWNLOADS_OFF)
    with _folder_for_files() as folder:
        offer, received = offer_for(languages), 0
        if not offer.files:
            raise JobError(f"There is nothing to download for {languages}.")

        def report(size: int) -> None:
            nonlocal received
            received += size
            share = min(received / offer.size, 1) * DOWNLOADING_SHARE if offer.size else None
            work.progress("Downloading", share)

        files = [download(file, folder, report) for file in offer.files]
        _add(work, languages, files, start=DOWNLOADING_SHARE, upload_ids=[])


def add_uploads(work: Work, *, language: str, into: str, file_ids: list[int]) -> None:
    stored = StoredFile.objects.filter(pk__in=file_ids, expires_at__gt=timezone.now())
    if len(stored) < len(file_ids):
        raise JobError("Uploaded files are kept for a day. Upload them again.")
    with _folder_for_files() as folder:
        files = []
        for upload in stored:
            work.progress("Unpacking", 0)
            files.append(folder / (Path(upload.name).name.lstrip(".")[-60:] or "file"))
            with open_file(upload) as source, files[-1].open("wb") as target:
                shutil.copyfileobj(source, target)
        _add(work, Languages(language, into), files, start=0, upload_ids=file_ids)


@contextmanager
def _folder_for_files() -> Iterator[Path]:
    try:
        with TemporaryDirectory(dir=settings.TEMPORARY_FOLDER) as folder:
            yield Path(folder)
    except PackError as error:
        may_pass = isinstance(error, UnreachableError | NoRoomError)
        raise JobError(str(error), can_retry=may_pass) from error


def _add(
    work: Work, languages: Languages, files: Sequence[Path], *, start: float, upload_ids: list[int]
) -> None:
    @contextmanager
    def last_step(added: Added) -> Iterator[None]:
        with work.lock():
            yield
            discard_files(upload_ids)
            work.finish(asdict(added))

    add_files(
        languages=languages,
        files=files,
        now=timezone.now(),
        progress=lambda step, done: work.progress(step, start + (1 - start) * done),
        builder=work.job.uuid.hex,
        last_step=last_step,
    )
