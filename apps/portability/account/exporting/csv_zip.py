"""The same tables for a spreadsheet, and the media as files."""

import csv
from datetime import datetime
from io import TextIOWrapper
from mimetypes import guess_extension
from shutil import copyfileobj
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.db.models import BinaryField

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.media import media_in_order, open_media
from apps.content.spreadsheets import guarded

from ...outcomes import Progress
from ..document import as_text, canonical
from ..tables import tables
from .meter import Meter
from .rows import exported_rows, owned


def write_account_csv(
    learner: Learner, target: IO[bytes], now: datetime, progress: Progress
) -> None:
    with ZipFile(target, "w") as archive:
        count = sum(owned(table, learner).count() for table in tables().values())
        files = owned(tables()["content.media"], learner)
        meter = Meter(progress, rows=count, media=files)
        for name, table in tables().items():
            header = [field.name for field in table.fields if not isinstance(field, BinaryField)]
            entry = archive.open(_entry(f"{name}.csv", now, ZIP_DEFLATED), "w", force_zip64=True)
            # Excel garbles UTF-8 without the byte order mark.
            with TextIOWrapper(entry, "utf-8-sig", newline="") as text:
                writer = csv.writer(text)
                writer.writerow(header)
                for rows in batches(exported_rows(table, learner), table.rows_a_batch):
                    writer.writerows([_cell(row[column]) for column in header] for row in rows)
                    meter.add_rows(len(rows))
        for media in media_in_order(files):
            name = f"media/{media.digest}{guess_extension(media.content_type) or ''}"
            with archive.open(_entry(name, now, ZIP_STORED), "w") as entry:
                copyfileobj(open_media(media), entry)
            meter.add_bytes(media.size)


def _entry(name: str, now: datetime, compression: int) -> ZipInfo:
    entry = ZipInfo(name, now.timetuple()[:6])
    entry.compress_type = compression
    return entry


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    return guarded(canonical(value) if isinstance(value, dict | list) else as_text(value))
