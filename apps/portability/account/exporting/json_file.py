"""The account as one JSON document, with a row on each line."""

from collections.abc import Iterator
from datetime import datetime

from apps.accounts.models import Learner
from apps.content.batches import batches

from ..document import FORMAT, Checksum, canonical, without_nul
from ..tables import tables
from ..versions import current_version
from .rows import exported_rows, owned, snapshot


def account_json(learner: Learner, now: datetime) -> Iterator[bytes]:
    with snapshot():
        heading = {
            "format": FORMAT,
            "version": current_version(),
            "exported_at": now,
            "email": learner.email,
            "counts": {name: owned(table, learner).count() for name, table in tables().items()},
        }
        checksum = Checksum(heading)
        members = "".join(f'"{key}": {canonical(value)},\n' for key, value in heading.items())
        yield f'{{\n{members}"tables": {{'.encode()
        for number, (name, table) in enumerate(tables().items()):
            yield f'{"," if number else ""}\n"{name}": ['.encode()
            separator = b"\n"
            for rows in batches(exported_rows(table, learner), table.rows_a_batch):
                lines = [without_nul(canonical(row)).encode() for row in rows]
                checksum.add(name, b"".join(lines))
                yield separator + b",\n".join(lines)
                separator = b",\n"
            yield b"\n]"
        yield f'\n}},\n"checksum": "{checksum.hexdigest()}"\n}}\n'.encode()
