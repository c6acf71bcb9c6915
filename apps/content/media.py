"""Storing, reading and deleting pictures, sounds and films."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from hashlib import blake2b
from io import BytesIO
from typing import IO, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.accounts.pauses import with_pauses
from apps.jobs.files import discard_files, open_file, store_file
from apps.jobs.models import StoredFile

from .batches import batches
from .bulk import insert_rows
from .models import Media
from .models.media import MAX_INLINE_BYTES

BYTES_PER_TRANSACTION = 4 * 1024 * 1024
FILES_PER_TRANSACTION = 500
ROWS_PER_READ = 50
UPLOADS_KEPT_FOR = timedelta(days=30)


class NewMedia(NamedTuple):
    digest: UUID
    content_type: str
    size: int
    open: Callable[[], IO[bytes]]
    """Each file is read to its end before the next is opened."""


def save_media(
    *,
    owner_id: int,
    files: Iterable[NewMedia],
    progress: Callable[[float], object] = lambda done: None,
    on_saved: Callable[[list[UUID]], object] = lambda digests: None,
) -> int:
    """Gives the learner those of the files that they lack, in order, and returns how many.

    Outside a transaction it takes many short ones. Between them `progress` is told how much is
    done, from 0 to 1, and may raise. Files that no item then gets are the caller's to free:
    `on_saved` is told of them in the transaction that saves them.
    """
    distinct = {file.digest: file for file in files}.values()
    lacking = [file for batch in batches(distinct) for file in _lacking(owner_id, batch)]
    total, done, added = sum(file.size for file in lacking) or 1, 0, 0

    def report(more: int) -> None:
        progress((done + more) / total)

    for group in with_pauses(_groups(lacking)):
        report(0)
        large = group[0] if group[0].size > BYTES_PER_TRANSACTION else None
        stored = {large.digest: _store(owner_id, large, report)} if large else {}
        with learner_lock(owner_id):
            added += _save_group(owner_id, group, stored)
            on_saved([file.digest for file in group])
        done += sum(file.size for file in group)
    return added


def save_upload(*, owner_id: int, data: bytes, content_type: str, now: datetime) -> UUID:
    """Keeps a file for an item that is still being written. Returns its digest."""
    digest = digest_of([data])
    row = Media.objects.filter(owner=owner_id, digest=digest)
    keep = partial(row.update, kept_until=now + UPLOADS_KEPT_FOR)
    with learner_lock(owner_id):
        keep()
    file = NewMedia(digest, content_type, len(data), partial(BytesIO, data))
    save_media(owner_id=owner_id, files=[file], on_saved=lambda digests: keep())
    return digest


def digest_of(pieces: Iterable[bytes]) -> UUID:
    hashed = blake2b(digest_size=16)
    for piece in pieces:
        hashed.update(piece)
    return UUID(bytes=hashed.digest())


def copy_media(
    *,
    owner_id: int,
    originals: QuerySet[Media],
    progress: Callable[[float], object] = lambda done: None,
) -> int:
    """As `save_media`, from another learner's files."""
    rows = originals.order_by("pk").values_list("pk", "digest", "content_type", "size")
    files = (
        NewMedia(digest, kind, size, partial(_open_by_id, pk)) for pk, digest, kind, size in rows
    )
    return save_media(owner_id=owner_id, files=files, progress=progress)


def open_media(media: Media) -> IO[bytes]:
    return open_file(media.file) if media.file else BytesIO(media.data)


def with_contents(media: QuerySet[Media]) -> QuerySet[Media]:
    """Spares `open_media` a query for each row."""
    return media.defer(None).select_related("file")


def media_in_order(media: QuerySet[Media]) -> Iterator[Media]:
    """For reading them all, a few at a time."""
    return with_contents(media).order_by("pk").iterator(ROWS_PER_READ)


def free_media(media_ids: Iterable[int]) -> None:
    """Deletes those that no item has attached or may be about to. Call it under the lock."""
    for batch in batches(media_ids):
        delete_media(Media.objects.filter(id__in=batch, attachments=None, kept_until=None))


def release_uploads(media_ids: list[int]) -> None:
    """From now on they are kept only while an item has them. Call it under the lock."""
    Media.objects.filter(id__in=media_ids).update(kept_until=None)
    free_media(media_ids)


def delete_media(media: QuerySet[Media]) -> None:
    """A plain `delete` would leave the large files' pieces behind."""
    file_ids = list(media.exclude(file=None).values_list("file", flat=True))
    media.delete()
    for batch in batches(file_ids):
        discard_files(batch)


def _groups(files: Iterable[NewMedia]) -> Iterator[list[NewMedia]]:
    """A file that is too large for one transaction is in a group of its own."""
    group: list[NewMedia] = []
    size = 0
    for file in files:
        size += file.size
        if group and (size > BYTES_PER_TRANSACTION or len(group) == FILES_PER_TRANSACTION):
            yield group
            group, size = [], file.size
        group.append(file)
    if group:
        yield group


def _lacking(owner_id: int, files: list[NewMedia]) -> list[NewMedia]:
    found = Media.objects.filter(owner=owner_id, digest__in=[file.digest for file in files])
    held = set(found.values_list("digest", flat=True))
    return [file for file in files if file.digest not in held]


def _save_group(owner_id: int, group: list[NewMedia], stored: dict[UUID, int]) -> int:
    rows = []
    for file in _lacking(owner_id, group):  # Another import may have brought some meanwhile.
        if file.size <= MAX_INLINE_BYTES:
            data, file_id = file.open().read(), None
        else:
            data, file_id = b"", stored.get(file.digest) or _store(owner_id, file)
        rows.append((file.digest, file.content_type, file.size, data, file_id))
    insert_rows(Media, ("digest", "content_type", "size", "data", "file"), rows, owner_id=owner_id)
    StoredFile.objects.filter(pk__in=[row[-1] for row in rows if row[-1]]).update(expires_at=None)
    return len(rows)


def _store(
    owner_id: int, file: NewMedia, on_piece: Callable[[int], object] = lambda stored: None
) -> int:
    return store_file(
        owner_id=owner_id,
        source=file.open(),
        name=str(file.digest),
        content_type=file.content_type,
        now=timezone.now(),
        on_piece=on_piece,
    ).pk


def _open_by_id(media_id: int) -> IO[bytes]:
    return open_media(with_contents(Media.objects.all()).get(pk=media_id))
