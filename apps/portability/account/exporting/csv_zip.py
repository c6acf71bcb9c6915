"""The same tables for a spreadsheet, and the media as files."""

import csv
from collections.abc import Iterator
from datetime import datetime
from io import TextIOWrapper
from mimetypes import guess_extension
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.db.models import BinaryField

from apps.accounts.models import Learner
from apps.content.batches import batches

from ...lists.writing import guarded
from ..document import as_text, canonical
from ..tables import tables
from .rows import exported_rows, snapshot


class Outlet:
    """Holds what the archive has written until it is sent on."""

    def __init__(self) -> None:
        self._waiting: list[bytes] = []

    def write(self, data: bytes) -> int:
        self._waiting.append(data)
        return len(data)

    def flush(self) -> None:
        """`ZipFile` asks for it."""

    def take(self) -> bytes:
        waiting, self._waiting = self._waiting, []
        return b"".join(waiting)


def account_csv(learner: Learner, now: datetime) -> Iterator[bytes]:
    outlet = Outlet()
    with snapshot(), ZipFile(cast(IO[bytes], outlet), "w") as archive:
        for name, table in tables().items():
            header = [field.name for field in table.fields if not isinstance(field, BinaryField)]
            entry = archive.open(_entry(f"{name}.csv", now), "w", force_zip64=True)
            # Excel garbles UTF-8 without the byte order mark.
            with TextIOWrapper(entry, "utf-8-sig", newline="") as text:
                writer = csv.writer(text)
                writer.writerow(header)
                for rows in batches(exported_rows(table, learner), table.rows_a_batch):
                    writer.writerows([_cell(row[column]) for column in header] for row in rows)
                    yield outlet.take()
        for media in learner.media.defer(None).iterator(1):
            name = f"media/{media.digest}{guess_extension(media.content_type) or ''}"
            archive.writestr(_entry(name, now), bytes(media.data))
            yield outlet.take()
    yield outlet.take()


def _entry(name: str, now: datetime) -> ZipInfo:
    entry = ZipInfo(name, now.timetuple()[:6])
    entry.compress_type = ZIP_DEFLATED
    return entry


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    return guarded(canonical(value) if isinstance(value, dict | list) else as_text(value))
