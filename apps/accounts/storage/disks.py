"""Whether this machine's disks have room."""

import errno
import resource
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.db import connection

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# With less than this, a few answers would fill it.
MIN_FREE_BYTES = 1024 * 1024


def database_file() -> Path | None:
    """None for PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_full(folder: Path) -> bool:
    """A quota, or a disk that has run out of inodes, shows only when something is written."""
    try:
        if free_bytes(folder) < MIN_FREE_BYTES:
            return True
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(b"room")
    except OSError as error:
        return error.errno in NO_ROOM
    return False


def sqlite_is_full() -> bool:
    file = database_file()
    return file is not None and (is_full(file.parent) or _is_at_size_limit(file))


def sqlite_file_sizes(file: Path) -> list[int]:
    """Of the database and, if it has one, its write-ahead log."""
    sizes = []
    for path in (file, file.with_name(f"{file.name}-wal")):
        with suppress(FileNotFoundError):
            sizes.append(path.stat().st_size)
    return sizes


def _is_at_size_limit(file: Path) -> bool:
    limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    return limit != resource.RLIM_INFINITY and max(sqlite_file_sizes(file), default=0) >= limit
