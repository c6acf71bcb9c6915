"""Ways to run out of room that need no disk of their own."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite.")
only_postgresql = pytest.mark.skipif(connection.vendor == "sqlite", reason="It needs PostgreSQL.")


def refuse_for_lack_of_room():
    """Raises what this database's driver does when its disk is full."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
        cursor.execute("PRAGMA max_page_count = 1")  # It goes no lower than the present size.
        try:
            cursor.execute("CREATE TABLE filler AS SELECT zeroblob(99999999)")
        finally:
            connection.connection.execute("PRAGMA max_page_count = 1073741823")


@contextmanager
def writes_refused(of_table=""):
    """For a test that commits, since SQLite ends the transaction that met a full disk."""

    def refuse(execute, sql, *arguments):
        is_write = sql.startswith(("INSERT", "UPDATE", "DELETE", "CREATE TABLE mnemo"))
        if is_write and of_table in sql:
            refuse_for_lack_of_room()
        return execute(sql, *arguments)

    with connection.execute_wrapper(refuse):
        yield


@contextmanager
def disk_with(folder, *, free, total=10**12):
    """The disk that holds the folder has that much free, less what the folder gains meanwhile."""
    real = shutil.disk_usage

    def used():
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())

    def usage(path):
        if os.path.commonpath([path, folder]) != str(folder):
            return real(path)
        return real(path)._replace(total=total, free=free + before - used())

    before = used()
    with patch("shutil.disk_usage", usage):
        yield
