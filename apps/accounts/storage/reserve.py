"""A file beside a SQLite database that holds some room back.

On a full disk SQLite cannot even be opened, and logging in is a write. The file is given up a
piece at a time, because the answers that wait on learners' devices take whatever is left over.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from .disks import MIN_FREE_BYTES, database_file, free_bytes, sqlite_file_sizes

RESERVE_BYTES = 4 * 1024 * 1024
PIECE_BYTES = 256 * 1024
# Twice what the log reaches between SQLite's own checkpoints.
MAX_LOG_BYTES = 8 * 1024 * 1024


def fill_reserve() -> None:
    reserve = _reserve_file()
    if reserve is None:
        return
    with suppress(OSError), reserve.open("ab") as file:
        missing = RESERVE_BYTES - file.tell()
        if 0 < missing <= free_bytes(reserve.parent) - MIN_FREE_BYTES:
            file.write(os.urandom(missing))  # A disk that compresses would give zeros no room.


def draw_on_reserve(wanted: int = PIECE_BYTES) -> None:
    """Makes that much room, by default for a few small writes, unless there is room already."""
    reserve = _reserve_file()
    with suppress(OSError):
        if reserve and free_bytes(reserve.parent) < wanted:
            os.truncate(reserve, max(0, reserve.stat().st_size - wanted))


def shrink_log() -> None:
    """A large write leaves SQLite's write-ahead log large, even if it filled the disk and failed.

    The log can go only once its committed pages are in the database, which takes room first.
    """
    file = database_file()
    sizes = sqlite_file_sizes(file) if file else []
    if file is None or sum(sizes[1:]) <= MAX_LOG_BYTES:
        return
    # Writers wait while this waits for readers, so it soon gives up.
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=0.5)) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        growth = database.execute(query).fetchone()[0] - sizes[0]
        if growth <= RESERVE_BYTES:
            draw_on_reserve(growth)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        fill_reserve()


def _reserve_file() -> Path | None:
    file = database_file()
    return file.with_name(f"{file.name}-reserve") if file and file.exists() else None
