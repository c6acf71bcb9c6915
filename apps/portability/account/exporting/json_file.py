"""The account as one JSON document, with a row on each line."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.media import media_in_order, open_media
from apps.content.models import Media

from ...outcomes import Progress, no_progress
from ..document import FORMAT, Checksum, canonical, without_nul
from ..tables import ROWS_A_BATCH, Table, table_of, tables
from ..versions import current_version
from .meter import Meter
from .rows import exported_rows, owned

# A multiple of three, so that the parts' base 64 can be joined.
MEDIA_PART_BYTES = 3 * 64 * 1024


def account_json(
    learner: Learner, now: datetime, progress: Progress = no_progress
) -> Iterator[bytes]:
    counts = {name: owned(table, learner).count() for name, table in tables().items()}
    heading = {
        "format": FORMAT,
        "version": current_version(),
        "exported_at": now,
        "email": learner.email,
        "counts": counts,
    }
    checksum = Checksum(heading)
    meter = Meter(progress, rows=sum(counts.values()), media=owned(table_of(Media), learner))
    members = "".join(f'"{key}": {canonical(value)},\n' for key, value in heading.items())
    yield f'{{\n{members}"tables": {{'.encode()
    for number, (name, table) in enumerate(tables().items()):
        yield f'{"," if number else ""}\n"{name}": ['.encode()
        write = _media_lines if table.model is Media else _lines
        yield from write(table, learner, checksum, meter)
        yield b"\n]"
    yield f'\n}},\n"checksum": "{checksum.hexdigest()}"\n}}\n'.encode()


def _lines(table: Table, learner: Learner, checksum: Checksum, meter: Meter) -> Iterator[bytes]:
    separator = b"\n"
    for rows in batches(exported_rows(table, learner), ROWS_A_BATCH):
        lines = [without_nul(canonical(row)).encode() for row in rows]
        checksum.add(table.name, b"".join(lines))
        yield separator + b",\n".join(lines)
        separator = b",\n"
        meter.add_rows(len(rows))


def _media_lines(
    table: Table, learner: Learner, checksum: Checksum, meter: Meter
) -> Iterator[bytes]:
    for number, media in enumerate(media_in_order(owned(table, learner))):
        yield b",\n" if number else b"\n"
        for part in _media_line(table, media, meter):
            checksum.add(table.name, part)
            yield part
        meter.add_rows(1)


def _media_line(table: Table, media: Media, meter: Meter) -> Iterator[bytes]:
    """The row as `canonical` would write it, without ever holding all of its data."""
    row = {field.name: getattr(media, field.name) for field in table.fields} | {"data": ""}
    before, opening, after = canonical(row).encode().partition(b'"data":"')
    yield before + opening
    file = open_media(media)
    while data := file.read(MEDIA_PART_BYTES):
        yield b64encode(data)
        meter.add_bytes(len(data))
    yield after
