"""Tells a write that was refused for lack of room from every other error."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from enum import Enum
from pathlib import Path

from django.conf import settings
from django.db import connection

from .disks import NO_ROOM, is_full, sqlite_is_full
from .reserve import shrink_log


class StorageFault(Enum):
    """Each value is a sentence for a learner."""

    FULL = "The server’s disk is full."
    READ_ONLY = "The server’s database is refusing changes, most likely because it is full."

    @property
    def slug(self) -> str:
        return self.name.lower().replace("_", "-")


# Past its plan, a hosted database is refused new pages (53100), made read-only (25006), or has
# the right to insert taken away (42501).
POSTGRESQL_STATES = {
    "53100": StorageFault.FULL,
    "25006": StorageFault.READ_ONLY,
    "42501": StorageFault.READ_ONLY,
}


def storage_fault(error: BaseException | None) -> StorageFault | None:
    """Looks at what led to the error too, since the clearing up after a refused write may fail."""
    return next(filter(None, map(_fault_of, _with_causes(error))), None)


def note_storage_fault(error: BaseException | None) -> StorageFault | None:
    """As `storage_fault`, for the code that ends a request or a job because of the error."""
    fault = storage_fault(error)
    if fault:
        with suppress(OSError):
            _marker().touch()  # An empty file fits on a full disk.
        close_if_read_only()
        shrink_log()
    return fault


def close_if_read_only() -> None:
    """A connection that was opened read-only stays so when PostgreSQL no longer is."""
    opened = connection.connection
    if connection.vendor != "postgresql" or connection.in_atomic_block or not opened:
        return
    if not opened.closed and opened.info.parameter_status("default_transaction_read_only") == "on":
        opened.close()  # Or a pool would hand it out again.
        connection.close()


def last_refusal() -> datetime | None:
    """When a request or a job on this machine last met a storage fault."""
    try:
        return datetime.fromtimestamp(_marker().stat().st_mtime, UTC)
    except FileNotFoundError:
        return None


def _marker() -> Path:
    return Path(settings.DATA_DIR, "last-refused-write")


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _fault_of(error: BaseException) -> StorageFault | None:
    match error:
        case OSError() if error.errno in NO_ROOM:
            return StorageFault.FULL
        case FileNotFoundError() if "No usable temporary directory" in str(error):
            return StorageFault.FULL if is_full(settings.TEMPORARY_FOLDER) else None
        case sqlite3.Error():
            return _sqlite_fault(getattr(error, "sqlite_errorname", ""))
    return POSTGRESQL_STATES.get(getattr(error, "sqlstate", ""))


def _sqlite_fault(name: str) -> StorageFault | None:
    if name == "SQLITE_READONLY":
        return StorageFault.READ_ONLY
    # These are all that SQLite says of a quota, or of having no room to open a file.
    is_vague = name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN"))
    if name == "SQLITE_FULL" or (
        is_vague and (sqlite_is_full() or is_full(settings.TEMPORARY_FOLDER))
    ):
        return StorageFault.FULL
    return None
