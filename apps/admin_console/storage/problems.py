"""What is short of room at this moment, for the health check and the console."""

from datetime import datetime, timedelta
from enum import Enum

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from apps.accounts.models import Learner
from apps.accounts.storage.disks import is_full, sqlite_is_full
from apps.accounts.storage.faults import StorageFault, last_refusal, storage_fault

PROBED_FOR = timedelta(days=1)


class Problem(Enum):
    """Each value is what `/healthz` calls it."""

    DATABASE_FULL = "disk full"
    READ_ONLY = "database read-only"
    TEMPORARY_FULL = "temporary folder full"


def current_problems(now: datetime) -> list[Problem]:
    if connection.vendor == "postgresql":
        database = _postgresql_problem(now)
    else:
        database = Problem.DATABASE_FULL if sqlite_is_full() else None
    temporary = Problem.TEMPORARY_FULL if is_full(settings.TEMPORARY_FOLDER) else None
    return [problem for problem in (database, temporary) if problem]


def _postgresql_problem(now: datetime) -> Problem | None:
    """It does not say how much room it has. So after a refused write, another is tried."""
    if not _accepts_writes():
        return Problem.READ_ONLY
    refused_at = last_refusal()
    if refused_at and now - refused_at < PROBED_FOR and not _can_grow():
        return Problem.DATABASE_FULL
    return None


def _accepts_writes() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('transaction_read_only') = 'off'"
            " AND has_table_privilege(%s, 'INSERT')",
            [Learner._meta.db_table],
        )
        return bool(cursor.fetchone()[0])


def _can_grow() -> bool:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TABLE mnemo_room_probe AS SELECT generate_series(1, 2000)")
            transaction.set_rollback(True)
    except DatabaseError as error:
        if (fault := storage_fault(error)) is None:
            raise
        return fault is not StorageFault.FULL
    return True
