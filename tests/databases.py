"""The migrations run once, and every SQLite database of the run starts as a copy of the result."""

import hashlib
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from django.core.files import locks
from django.db import connection
from django.db.models.signals import post_migrate

from mnemo import ROOT


def schema_version():
    """Migrations schedule jobs from the time when they run, so a database serves for one day."""
    digest = hashlib.sha256(datetime.now(UTC).date().isoformat().encode())
    for path in [ROOT / "requirements.txt", *sorted(ROOT.glob("apps/*/migrations/*.py"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


@pytest.fixture(scope="session")
def migrated_sqlite(pytestconfig):
    """It is kept in pytest's cache, so a run of a few tests need not wait for it."""
    cache = pytestconfig.cache.mkdir("migrated")
    folder = cache / "data"
    done = folder / schema_version()
    with (cache / "lock").open("w") as lock_file:
        locks.lock(lock_file, locks.LOCK_EX)
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            environment = {"PATH": os.environ["PATH"], "MNEMO_DATA_DIR": folder}
            migrate = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "-v0"]
            subprocess.run(migrate, cwd=cache, env=environment, check=True)
            done.touch()
    return folder / "mnemo.sqlite3"


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, request):
    if connection.vendor != "sqlite":
        return django_db_keepdb
    path = connection.settings_dict["TEST"]["NAME"]
    shutil.copy(request.getfixturevalue("migrated_sqlite"), path)
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Emptying the database after a test would make every model's permissions again."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
