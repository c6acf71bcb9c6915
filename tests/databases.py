"""The migrations run once, and every SQLite database of the run starts as a copy of the result."""

import os
import shutil
import subprocess
import sys

import pytest
from django.core.files import locks
from django.db import connection
from django.db.models.signals import post_migrate

from mnemo import ROOT


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "migrated"
    with folder.with_suffix(".lock").open("w") as lock_file:
        locks.lock(lock_file, locks.LOCK_EX)
        if not (folder / "done").exists():
            environment = {"PATH": os.environ["PATH"], "MNEMO_DATA_DIR": folder}
            migrate = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "-v0"]
            subprocess.run(migrate, cwd=own, env=environment, check=True)
            (folder / "done").touch()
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
