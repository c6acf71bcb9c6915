"""Files go into the database and come out of it a piece at a time."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import IO

from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils import timezone
from django_q.tasks import async_task
from typing_extensions import Buffer

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses

from .models import Piece, StoredFile
from .models.files import PIECE_BYTES

KEPT_FOR = timedelta(days=1)
PIECES_PER_DELETION = 16


def store_file(
    *,
    owner_id: int,
    source: IO[bytes],
    name: str,
    content_type: str,
    now: datetime,
    on_piece: Callable[[int], object] = lambda stored: None,
) -> StoredFile:
    """Takes the lock for each piece, and between them tells `on_piece` the bytes stored so far.

    What a killed process leaves has no size, and expires.
    """
    file = begin_file(owner_id=owner_id, name=name, content_type=content_type, now=now)
    size = 0
    try:
        for number, data in enumerate(with_pauses(pieces_of(source))):
            with learner_lock(owner_id):
                Piece.objects.create(file=file, number=number, data=data)
            size += len(data)
            on_piece(size)
        end_file(file, size)
    except Exception:
        with suppress(DatabaseError, Learner.DoesNotExist), learner_lock(owner_id):
            discard_files([file.pk])
        raise
    return file


def begin_file(*, owner_id: int, name: str, content_type: str, now: datetime) -> StoredFile:
    with learner_lock(owner_id):
        return StoredFile.objects.create(
            owner_id=owner_id, name=name, content_type=content_type, expires_at=now + KEPT_FOR
        )


def add_piece(file: StoredFile, *, start: int, data: bytes) -> None:
    """For a file that arrives over several requests. Safe to repeat."""
    piece = Piece(file=file, number=start // PIECE_BYTES, data=data)
    with learner_lock(file.owner_id):
        Piece.objects.bulk_create([piece], ignore_conflicts=True)


def end_file(file: StoredFile, size: int) -> None:
    with learner_lock(file.owner_id):
        file.size = size
        file.save(update_fields=["size"])


def pieces_of(source: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(source.read, PIECE_BYTES), b"")


def open_file(file: StoredFile) -> io.BufferedReader:
    assert file.size is not None
    return io.BufferedReader(PieceReader(file.pieces.all(), file.size))


def keep_longer(file: StoredFile, now: datetime) -> None:
    with learner_lock(file.owner_id):
        unexpired = StoredFile.objects.filter(pk=file.pk, expires_at__gt=now)
        unexpired.update(expires_at=now + KEPT_FOR)


def discard_files(file_ids: Iterable[int]) -> None:
    """Quick whatever their size, as the worker deletes what is large. Call it under the lock."""
    files = StoredFile.objects.filter(pk__in=list(file_ids))
    if Piece.objects.filter(file__in=files)[PIECES_PER_DELETION:].exists():
        files.update(expires_at=timezone.now())
        async_task("apps.jobs.tasks.purge")
    else:
        files.delete()


def delete_some_expired(now: datetime) -> bool:
    """One short transaction's worth. False once nothing is left."""
    expired = StoredFile.objects.filter(expires_at__lte=now).order_by("expires_at")
    owner_id = expired.values_list("owner", flat=True).first()
    if owner_id is None:
        return False
    with suppress(Learner.DoesNotExist), learner_lock(owner_id):
        ids = list(
            expired.filter(owner=owner_id).values_list("pk", flat=True)[:PIECES_PER_DELETION]
        )
        pieces = Piece.objects.filter(file__in=ids).values_list("pk", flat=True)
        deleted, _ = Piece.objects.filter(pk__in=list(pieces[:PIECES_PER_DELETION])).delete()
        if deleted < PIECES_PER_DELETION:
            StoredFile.objects.filter(pk__in=ids).delete()
    return True


class PieceReader(io.RawIOBase):
    def __init__(self, pieces: QuerySet[Piece], size: int) -> None:
        self._pieces = pieces.values_list("data", flat=True)
        self._size = size
        self._position = 0
        self._held_number: int | None = None
        self._held = b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}
        if origins[whence] + offset < 0:
            raise OSError("That is before the start of the file.")
        self._position = origins[whence] + offset
        return self._position

    def readinto(self, buffer: Buffer) -> int:
        if self._position >= self._size:
            return 0
        number, start = divmod(self._position, PIECE_BYTES)
        if number != self._held_number:
            self._held, self._held_number = bytes(self._pieces.get(number=number)), number
        target = memoryview(buffer)
        part = self._held[start : start + len(target)]
        target[: len(part)] = part
        self._position += len(part)
        return len(part)
