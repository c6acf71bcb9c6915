from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from .importers import importer_for
from .importers.base import Incoming
from .models import Upload
from .outcomes import UnusableFileError
from .running import refresh_statistics


def run_import(upload_id: int) -> None:
    """Safe to repeat: the items and the status "done" are written in one transaction."""
    running = Upload.objects.filter(pk=upload_id, status=Upload.Status.RUNNING)
    upload = running.defer(None).first()
    if upload is None:
        return

    def note(**values: object) -> None:
        with learner_lock(upload.owner_id):
            running.update(**values)

    def progress(step: str, done: float) -> None:
        note(message=step, progress=done, updated_at=timezone.now())

    try:
        incoming = Incoming.of(upload)
        save = importer_for(incoming.data).prepare(incoming, progress)
        with learner_lock(upload.owner_id):
            if running.update(status=Upload.Status.DONE, data=b""):
                report = save(timezone.now())
                Upload.objects.filter(pk=upload_id).update(outcome=asdict(report))
                transaction.on_commit(lambda: refresh_statistics(report))
    except UnusableFileError as error:
        note(status=Upload.Status.FAILED, message=str(error))
    except Learner.DoesNotExist:
        pass  # The account has been erased, and the upload with it.
    except BaseException:  # The worker's time-out is a SystemExit.
        note(status=Upload.Status.FAILED, message="")
        raise


def forget_upload(upload_id: int) -> None:
    for upload in Upload.objects.filter(pk=upload_id):
        with learner_lock(upload.owner_id):
            upload.delete()
