"""A pack is whole or absent."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Q

from .building.building import Progress, build
from .building.saving import ROWS_PER_TRANSACTION, still_building, writing
from .building.staging import Added
from .limits import PackError
from .models import Form, Pack, Sentence, Word
from .records import Languages

# A command that was killed cannot say so.
ABANDONED_AFTER = timedelta(days=1)

Status = Pack.Status


def add_files(
    *,
    languages: Languages,
    files: Sequence[Path],
    now: datetime,
    progress: Progress = lambda step, done: None,
    builder: str = "",
    last_step: Callable[[Added], AbstractContextManager[object]] = nullcontext,
) -> Added:
    """Adds to the pack of those languages, or makes it. `last_step` goes round its appearing."""
    if languages.language == languages.into:
        raise PackError("A pack's meanings must be in another language than its words.")
    pair = Pack.objects.filter(language=languages.language, into=languages.into)
    abandoned = Pack.objects.filter(Q(pk__in=pair) | Q(created_at__lt=now - ABANDONED_AFTER))
    with writing():
        abandoned.filter(status=Status.BUILDING).update(status=Status.REMOVED)
        pack = pair.create(**languages._asdict(), builder=builder, created_at=now)
    try:
        with TemporaryDirectory(dir=settings.TEMPORARY_FOLDER) as folder:
            added = build(pack, files, Path(folder), progress)
        with last_step(added), still_building(pack):
            pair.filter(status=Status.READY).update(status=Status.REMOVED)
            pack.status = Status.READY
            pack.save()
    finally:
        with suppress(DatabaseError):  # The next pack, or the job's ending, clears up then.
            pair.filter(pk=pack.pk, status=Status.BUILDING).update(status=Status.REMOVED)
            delete_removed()
    return added


def delete_removed() -> None:
    for pack in Pack.objects.filter(status=Status.REMOVED):
        for model in (Word, Form, Sentence):
            rows = model._default_manager.filter(pack=pack)
            deleted = ROWS_PER_TRANSACTION
            while deleted == ROWS_PER_TRANSACTION:
                with writing():
                    some = rows.values_list("pk", flat=True)[:ROWS_PER_TRANSACTION]
                    deleted, _ = model._default_manager.filter(pk__in=some).delete()
        with writing():
            Pack.objects.filter(pk=pack.pk).delete()
