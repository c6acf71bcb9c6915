"""Work that the last release had queued or half done is finished after the upgrade."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from uuid import uuid4

from django.conf import settings
from django_q.signing import SignedPackage

from mnemo import ROOT
from tests.lessons.world import POEM

THEN = "2026-03-01 12:00:00"
FINISH_AND_REPORT = """
import json
from django.core.management import call_command
from django_q.models import OrmQ
from apps.jobs.models import Job
from apps.lessons.models import Draft
from apps.llm.models import GenerationRun
from tests.worker import run_jobs

call_command("migrate", verbosity=0)
OrmQ.objects.filter(payload="unsigned").delete()
run_jobs()
call_command("verify")
jobs = Job.objects.values_list("task", "status", "can_retry")
print(json.dumps({
    "drafts": list(Draft.objects.order_by("pk").values_list("stage", "detected")),
    "runs": list(GenerationRun.objects.order_by("pk").values_list("failure", flat=True)),
    "jobs": sorted((task.rpartition(".")[2], *rest) for task, *rest in jobs),
}))
"""


def insert(db, table, **values):
    """Whatever else must have a value gets an empty one."""
    for _, name, kind, is_required, _, is_key in db.execute(f"PRAGMA table_info({table})"):
        empty = {"datetime": THEN, "text": "{}", "char(32)": uuid4().hex, "blob": b""}
        if is_required and not is_key:
            values.setdefault(name, empty.get(kind.lower(), "" if "char" in kind else 0))
    names, marks = ", ".join(f'"{name}"' for name in values), ", ".join("?" * len(values))
    sql = f"INSERT INTO {table} ({names}) VALUES ({marks})"
    return db.execute(sql, list(values.values())).lastrowid


def queue(db, function, row_id):
    call = {"id": uuid4().hex, "func": function, "args": (row_id,), "kwargs": {}}
    insert(db, "django_q_ormq", key="mnemo", payload=SignedPackage.dumps(call))


def leave_work(db):
    deck, owner = db.execute(
        "SELECT deck_id, owner_id FROM memory_policy "
        "WHERE scheduler_name = 'leitner' AND is_current"
    ).fetchone()
    db.execute("UPDATE memory_policy SET is_current = 0 WHERE deck_id = ?", [deck])
    insert(db, "memory_policy", owner_id=owner, deck_id=deck, is_current=1, scheduler_name="fsrs")
    queue(db, "apps.memory.tasks.move_deck_cards", deck)

    db.execute("DELETE FROM lessons_draft")
    draft = {"owner_id": owner, "kind": "file", "stage": "reading", "text": "", "pieces": "[]"}
    for problem in ("", "This PDF is broken and cannot be opened."):
        pk = insert(db, "lessons_draft", data=POEM.encode(), problem=problem, started=1, **draft)
        queue(db, "apps.lessons.creation.tasks.work_on", pk)
    for status in ("queued", "running"):
        pk = insert(db, "llm_generationrun", owner_id=owner, status=status, try_number=1)
        queue(db, "apps.llm.tasks.perform_run", pk)
    insert(db, "django_q_ormq", key="mnemo", payload="unsigned")


def test_queued_and_half_done_work_becomes_jobs(shared_data, tmp_path):
    path = tmp_path / "mnemo.sqlite3"
    path.write_bytes(
        gzip.decompress((shared_data / "releases/5960acd/mnemo.sqlite3.gz").read_bytes())
    )
    with closing(sqlite3.connect(path)) as db, db:
        leave_work(db)
    environment = os.environ | {
        "MNEMO_DATA_DIR": str(tmp_path),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "mnemo.settings",
        "SECRET_KEY": settings.SECRET_KEY,
        "OPENAI_API_KEY": "",
        "OPENAI_BASE_URL": "",
    }
    command = [sys.executable, ROOT / "manage.py", "shell", "-c", FINISH_AND_REPORT]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "drafts": [["choosing", "a poem of 8 lines in 2 stanzas"], ["reading", ""]],
        "runs": ["not_configured", "interrupted"],
        "jobs": [
            ["ModelRun", "failed", True],
            ["ReadDraft", "done", True],
            ["ReadDraft", "failed", False],
            ["Reschedule", "done", True],
        ],
    }
