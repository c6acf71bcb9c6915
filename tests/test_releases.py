"""What each release stored opens whole. The real command upgrades a copy of its database."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from apps.memory.verification import all_differences
from mnemo import ROOT
from tests.portability.account.files import restore

RELEASES = ["5960acd"]
SCHEDULES = "SELECT uuid, status, box, due_day, due_at, reviews, misses, state FROM memory_card"
# Migrations add to these.
GROWING = (
    "django_migrations",
    "django_content_type",
    "auth_permission",
    "sqlite_sequence",
    "django_q_schedule",
)
RENAMED = {
    "accounts_signuppause": "accounts_signupchoice",
    "library_copieditem": "classes_copieditem",
    "library_copy": "classes_copy",
    "library_membership": "classes_membership",
    "library_share": "classes_share",
    "library_team": "classes_team",
    "portability_ankinote": "notes_note",
    "portability_ankinotetype": "notes_storednotetype",
}


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        tables = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        counts = {name: db.execute(f"SELECT COUNT(*) FROM {name}").fetchone() for name in tables}
        cards = {(*row[:-1], json.dumps(json.loads(row[-1]))) for row in db.execute(SCHEDULES)}
    return {RENAMED.get(name, name): counts[name] for name in counts.keys() - GROWING}, cards


@pytest.mark.parametrize("release", RELEASES)
def test_its_database_opens_and_no_card_moves(shared_data, tmp_path, release):
    path = tmp_path / "mnemo.sqlite3"
    packed = shared_data / "releases" / release / "mnemo.sqlite3.gz"
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    counts, cards = contents(path)
    environment = os.environ | {
        "MNEMO_DATA_DIR": str(tmp_path),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "mnemo.settings",
    }
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "verify"],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith(f"All {len(cards)} cards agree"), done.stdout + done.stderr
    counts_now, cards_now = contents(path)
    assert (counts.items() <= counts_now.items(), cards_now) == (True, cards)


@pytest.mark.parametrize("release", RELEASES)
def test_its_account_file_opens_and_no_card_moves(shared_data, learner, release):
    data = (shared_data / "releases" / release / "account.json.gz").read_bytes()
    tables = json.loads(gzip.decompress(data))["tables"]
    report = restore(learner, data)
    assert len(report.notices) == 1
    assert learner.events.count() == len(tables["memory.reviewevent"])
    assert {(str(card.uuid), card.due_day) for card in learner.cards.all()} == {
        (row["uuid"], row["due_day"]) for row in tables["memory.card"]
    }
    assert list(all_differences()) == []
