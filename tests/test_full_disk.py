"""What learners, monitors and commands are told when there is no room."""

import errno
import os
import sqlite3
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from django.db import DatabaseError, connection
from django.http import StreamingHttpResponse
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from apps.accounts.operations import set_up_operator
from apps.accounts.storage.disks import database_file, sqlite_file_sizes
from apps.accounts.storage.faults import StorageFault, note_storage_fault, storage_fault
from apps.jobs.failures import INTERRUPTED, reason_for
from apps.jobs.models import Job
from apps.jobs.operations import end_if_dead
from apps.practice.models import Attempt
from mnemo.cli import sentence
from mnemo.middleware import start_streams
from tests.device import Device
from tests.factories import make_deck
from tests.full_disk import (
    disk_with,
    only_postgresql,
    only_sqlite,
    refuse_for_lack_of_room,
    writes_refused,
)
from tests.sessions import start_review

NO_SPACE = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
commits = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path):
    settings.DATA_DIR = settings.TEMPORARY_FOLDER = settings.FILE_UPLOAD_TEMP_DIR = tmp_path


@pytest.fixture
def visitor(learner):
    client = Client(raise_request_exception=False)
    client.force_login(learner)
    return client


def health(address="/healthz", **headers):
    response = Client().get(address, headers=headers)
    return response.status_code, response.json()["status"]


@commits
def test_an_answer_is_not_refused_but_stored_once_there_is_room(learner):
    make_deck(learner)
    device = Device(start_review(learner))
    device.client.raise_request_exception = False
    send = device.keep(rating=3)
    with writes_refused():
        reply = send()
    assert (reply.status_code, reply["Mnemo-Outcome"]) == (507, "full")
    assert unquote(reply["Mnemo-Problem"]).startswith("The server’s disk is full.")
    assert (send()["Mnemo-Outcome"], Attempt.objects.count()) == ("stored", 1)


@commits
def test_a_form_that_was_saved_with_the_last_of_the_room_says_so(visitor, learner):
    fields = {"text": "Hund - dog", "csrfmiddlewaretoken": "any"}
    with writes_refused('UPDATE "accounts_submission"'):
        assert visitor.post("/import/", fields).status_code == 302


def test_an_upload_that_fills_the_temporary_folder_is_told_why_and_removed(
    visitor, settings, tmp_path
):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 10
    with patch.object(TemporaryUploadedFile, "write", side_effect=NO_SPACE):
        reply = visitor.post("/import/", {"file": SimpleUploadedFile("a.csv", b"a,b\n" * 99_999)})
    assert reply.status_code == 507
    assert "The server’s disk is full." in reply.text
    assert "could not finish saving what you just sent" in reply.text
    assert (list(tmp_path.glob("*.upload*")), reply.wsgi_request.read()) == ([], b"")


def test_a_download_that_cannot_begin_fails_before_its_status_is_sent(rf):
    def parts():
        raise NO_SPACE
        yield

    with pytest.raises(OSError, match="No space"):
        start_streams(lambda _: StreamingHttpResponse(parts()))(rf.get("/"))
    assert list(start_streams(lambda _: StreamingHttpResponse("ab"))(rf.get("/"))) == [b"a", b"b"]


def test_only_lack_of_room_is_called_so():
    tidying = RuntimeError("no such savepoint")
    tidying.__context__ = OSError(errno.EDQUOT, "Disk quota exceeded")
    assert storage_fault(tidying) is StorageFault.FULL
    for other in (ValueError("full"), PermissionError(errno.EACCES, ""), sqlite3.Error("locked")):
        assert storage_fault(other) is None


@only_sqlite
def test_sqlite_failing_to_open_is_a_full_disk_only_if_the_disk_is_full(tmp_path):
    with pytest.raises(sqlite3.Error) as raised:
        sqlite3.connect(tmp_path / "missing" / "file")
    assert storage_fault(raised.value) is None
    with disk_with(database_file().parent, free=0):
        assert storage_fault(raised.value) is StorageFault.FULL


@only_sqlite
@commits
def test_the_log_of_a_large_write_that_failed_gives_its_room_back():
    with connection.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("CREATE TABLE filler AS SELECT zeroblob(50000000)")
        cursor.execute("ROLLBACK")
    assert sqlite_file_sizes(database_file())[1] > 10_000_000
    note_storage_fault(NO_SPACE)
    assert sqlite_file_sizes(database_file())[1] == 0


def test_health_fails_on_a_full_disk_but_not_for_a_check_that_would_stop_mnemo(
    db, settings, tmp_path
):
    settings.ALLOWED_HOSTS = ["*"]
    with disk_with(tmp_path, free=0):
        assert health() == (503, "temporary folder full")
        assert health("/healthz?alive") == (200, "temporary folder full")
        assert health(Host="healthcheck.railway.app") == (200, "temporary folder full")
    assert health() == (200, "ok")


@only_sqlite
def test_health_names_the_disk_of_sqlite(db):
    with disk_with(database_file().parent, free=0):
        assert health() == (503, "disk full")


@only_postgresql
@commits
def test_health_tries_a_write_once_postgresql_has_refused_one(visitor):
    with writes_refused():
        assert visitor.post("/import/", {"text": "Hund - dog"}).status_code == 507
        assert health() == (503, "disk full")
    assert health() == (200, "ok")


@only_postgresql
@commits
def test_a_read_only_database_is_named_and_its_connection_is_not_kept(visitor):
    def make_read_only():
        connection.cursor().execute("SET default_transaction_read_only = on")

    make_read_only()
    reply = visitor.post("/import/", {"text": "Hund - dog"})
    assert (reply.status_code, reply["Mnemo-Outcome"]) == (507, "read-only")
    make_read_only()
    assert [health(), health()] == [(503, "database read-only"), (200, "ok")]


@commits
@pytest.mark.parametrize("password", ["", "the operator's own phrase"])
def test_starting_again_writes_nothing(settings, password):
    settings.OPERATOR_PASSWORD = password
    set_up_operator()
    with writes_refused():
        set_up_operator()


@commits
def test_a_job_and_a_command_name_the_cause():
    with pytest.raises(DatabaseError) as raised:
        refuse_for_lack_of_room()
    for error in (raised.value, NO_SPACE):
        cause, reason = reason_for(error)
        assert cause == "no_room"
        assert reason.startswith("The server’s disk is full.")
        assert " is full" in sentence(error)
        assert sentence(error).endswith("; make room and try again.")


def silent_job(learner, status):
    then = timezone.now() - timedelta(minutes=1)
    times = {"created_at": then, "changed_at": then, "beat_at": then}
    return Job.objects.create(owner=learner, task="apps.jobs.work.Task", status=status, **times)


def test_a_job_that_could_not_record_its_failure_is_not_blamed_on_a_restart(learner):
    before, after = silent_job(learner, "running"), silent_job(learner, "running")
    end_if_dead(job=before, now=timezone.now())
    note_storage_fault(NO_SPACE)
    end_if_dead(job=after, now=timezone.now())
    assert before.reason == INTERRUPTED
    assert "ran out of room" in after.reason


def test_a_job_that_waits_for_room_says_so(visitor, learner):
    address = reverse("jobs:progress", args=[silent_job(learner, "waiting").uuid])
    assert "run out of room" not in visitor.get(address).text
    note_storage_fault(NO_SPACE)
    assert "run out of room" in visitor.get(address).text
