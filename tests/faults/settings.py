"""The settings of a server under test: Mnemo's own, and a trap on every database connection."""

import os
from datetime import timedelta
from pathlib import Path

import time_machine
from django.db.backends.signals import connection_created

from mnemo.settings import *  # noqa: F403
from mnemo.settings import DATA_DIR, TEMPLATES
from tests.faults.trap import Trap

if _days := os.environ.get("DAYS_LATER"):
    time_machine.travel(timedelta(days=int(_days))).start()

if os.environ.get("NEW_TEMPLATES"):
    TEMPLATES[0]["DIRS"].insert(0, Path(__file__).parent / "next_version")

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

_trap = Trap(DATA_DIR)


def _watch(connection, **signal):
    connection.execute_wrappers[:] = [_trap.watch]


connection_created.connect(_watch)
