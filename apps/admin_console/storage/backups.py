"""Copies of a SQLite database: one on request, and one a day."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from glob import escape
from pathlib import Path
from tempfile import mkstemp

from django.conf import settings

from apps.accounts.storage.disks import free_bytes

from .sizes import sqlite_bytes_in_use

# Daily backups leave a fifth of the disk free, or this, which is room for the largest import.
MAX_BYTES_LEFT_FREE = 2 * 1024**3


@dataclass(frozen=True)
class Backup:
    path: Path
    day: date
    size: int


def copy_database(source: Path, target: Path) -> None:
    """It only reads, so no writer waits. The copy is private, and gets its name once whole."""
    descriptor, name = mkstemp(dir=target.parent, prefix=f"{target.stem[:50]}-", suffix=".partial")
    partial = Path(name)
    try:
        with closing(sqlite3.connect(source, timeout=30)) as database:
            database.execute("VACUUM INTO ?", [name])
        os.fsync(descriptor)
        partial.rename(target)
    finally:
        os.close(descriptor)
        partial.unlink(missing_ok=True)


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def daily_backups(database: Path) -> list[Backup]:
    """The newest first. Other files in the folder are the operator's, and are left alone."""
    backups = []
    for path in backup_folder(database).glob(f"{escape(_prefix(database))}*.sqlite3"):
        with suppress(ValueError, FileNotFoundError):
            day = date.fromisoformat(path.stem.removeprefix(_prefix(database)))
            backups.append(Backup(path, day, path.stat().st_size))
    return sorted(backups, key=lambda backup: backup.day, reverse=True)


def bytes_left_free(database: Path) -> int:
    return min(shutil.disk_usage(database.parent).total // 5, MAX_BYTES_LEFT_FREE)


def room_needed(database: Path) -> int:
    """How much must be free for a daily backup to be made."""
    return sqlite_bytes_in_use() + bytes_left_free(database)


def keep_daily_backups(database: Path, today: date) -> None:
    """If the copy fails, nothing expires: the database may be damaged, and the backups needed."""
    for partial in backup_folder(database).glob(f"{escape(_prefix(database))}*.partial*"):
        partial.unlink()  # A killed worker left it.
    target = backup_folder(database) / f"{_prefix(database)}{today}.sqlite3"
    if settings.BACKUP_DAYS and not target.exists() and _make_room(database, room_needed(database)):
        target.parent.mkdir(mode=0o700, exist_ok=True)
        copy_database(database, target)
    for backup in daily_backups(database):
        # One from the future was made, or is being judged, by a clock that is wrong.
        if abs(today - backup.day).days >= settings.BACKUP_DAYS:
            backup.path.unlink()
    _make_room(database, bytes_left_free(database))


def _make_room(database: Path, wanted: int) -> bool:
    """Deletes backups, the oldest first but never the newest, until that many bytes are free."""
    spare = daily_backups(database)[1:]
    while spare and free_bytes(database.parent) < wanted:
        spare.pop().path.unlink()
    return free_bytes(database.parent) >= wanted


def _prefix(database: Path) -> str:
    return f"{database.stem}-daily-"
