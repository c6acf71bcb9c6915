import os
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from apps.accounts.storage.disks import database_file
from apps.accounts.storage.reserve import PIECE_BYTES, RESERVE_BYTES, fill_reserve
from apps.admin_console.storage import backups, sizes
from apps.admin_console.tasks import purge
from apps.llm.models import GenerationRun
from tests.admin_console.conftest import ADMIN_PASSWORD
from tests.full_disk import disk_with, only_sqlite
from tests.worker import run_jobs

MEGABYTE = 1024 * 1024


@pytest.fixture
def database(tmp_path, monkeypatch, settings):
    """A SQLite file of about a megabyte, alone in its folder."""
    settings.BACKUP_DAYS = 3
    path = tmp_path / "mnemo.sqlite3"
    with closing(sqlite3.connect(path)) as opened:
        opened.execute("PRAGMA journal_mode=WAL")
        opened.execute("CREATE TABLE words AS SELECT zeroblob(1000000) AS word")
    monkeypatch.setattr(backups, "sqlite_bytes_in_use", lambda: MEGABYTE)
    return path


def days_kept_after(database, *days):
    for day in days:
        backups.keep_daily_backups(database, date(2026, 3, day))
    return [backup.day.day for backup in backups.daily_backups(database)]


@pytest.mark.django_db(transaction=True)
def test_the_console_shows_the_size_and_what_fills_it(console, learner, now):
    GenerationRun.objects.create(owner=learner, queued_at=now, input=os.urandom(4 * MEGABYTE).hex())
    page = console.get("/console/storage/")
    size = page.context["size"]
    name, largest = next(part for part in size.parts if part[0] != sizes.OTHER)
    assert name == "Calls to the AI model"
    assert 8 * MEGABYTE < largest < size.total
    assert sum(dict(size.parts).values()) + size.reusable == pytest.approx(size.total, rel=0.01)
    assert name in page.text


def test_every_table_that_grows_with_a_learners_work_has_a_part(db):
    tables = connection.introspection.table_names()
    rest = {name for name in tables if not name.startswith(sum(sizes.PARTS.values(), ()))}
    apps = {name.partition("_")[0] for name in rest}
    assert apps == {"accounts", "admin", "api", "auth", "axes", "django", "jobs"}


@only_sqlite
def test_a_large_sqlite_is_measured_by_the_worker_and_not_by_the_page(db, monkeypatch, tmp_path):
    monkeypatch.setattr(sizes, "MAX_BYTES_MEASURED_AT_ONCE", 0)
    monkeypatch.setattr(sizes, "_measurement_file", lambda _: tmp_path / "sizes.json")
    assert sizes.database_size().parts == []
    sizes.measure_large_sqlite(database_file())
    monkeypatch.delattr(sizes, "_sqlite_tables")
    sizes.measure_large_sqlite(database_file())
    assert "Decks and cards" in dict(sizes.database_size().parts)


def test_every_page_of_the_console_names_a_full_folder(console, settings, tmp_path):
    settings.TEMPORARY_FOLDER = tmp_path
    assert "folder is full" not in console.get("/console/").text
    with disk_with(tmp_path, free=0):
        for address in ("/console/", "/console/learners/", "/console/storage/"):
            assert "The temporary folder is full." in console.get(address).text


@only_sqlite
def test_the_reserve_goes_only_to_the_operator(console_on, learner_client, learner, client):
    fill_reserve()
    folder = database_file().parent
    (reserve,) = folder.glob(f"{database_file().name}-reserve")

    def pieces_given_for(sender, address, fields):
        with disk_with(folder, free=0):
            sender.post(address, fields)
        return (RESERVE_BYTES - reserve.stat().st_size) / PIECE_BYTES

    assert pieces_given_for(learner_client, "/console/unlock/", {"password": ADMIN_PASSWORD}) == 1
    assert pieces_given_for(client, "/login/", {"username": learner.email}) == 1
    assert pieces_given_for(client, "/login/", {"username": "Admin@localhost"}) == 2
    fill_reserve()
    assert reserve.stat().st_size == RESERVE_BYTES


@only_sqlite
def test_the_hourly_purge_leaves_a_backup_that_the_console_and_forget_me_mention(console):
    purge()
    run_jobs()
    assert "test-daily-2026-03-02.sqlite3" in console.get("/console/storage/").text
    assert "after 3 days" in console.get("/settings/forget-me/").text


def test_three_days_are_kept_and_the_operators_own_files_are_left(database):
    assert days_kept_after(database, 1, 1, 2, 3, 4) == [4, 3, 2]
    folder = database.parent / "backups"
    (folder / "mnemo-20260101-120000.sqlite3").touch()
    (folder / "mnemo-daily-2026-03-04-killed.partial").touch()
    assert days_kept_after(database, 20) == [20]
    assert sorted(path.name for path in folder.iterdir()) == [
        "mnemo-20260101-120000.sqlite3",
        "mnemo-daily-2026-03-20.sqlite3",
    ]


def test_turning_backups_off_deletes_them(database, settings):
    days_kept_after(database, 1)
    settings.BACKUP_DAYS = 0
    assert days_kept_after(database, 1) == []


def test_a_backup_is_made_while_another_process_writes(database):
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("DELETE FROM words")
        assert days_kept_after(database, 1) == [1]
    with closing(sqlite3.connect(backups.daily_backups(database)[0].path)) as copy:
        assert copy.execute("SELECT count(*) FROM words").fetchone() == (1,)


@pytest.mark.parametrize(
    ("free", "kept"), [(20.5, []), (21.5, [2]), (22.5, [4, 3]), (24, [4, 3, 2])]
)
def test_backups_leave_a_fifth_of_the_disk_free(database, free, kept):
    with disk_with(database.parent, free=free * MEGABYTE, total=100 * MEGABYTE):
        assert days_kept_after(database, 2, 3, 4) == kept


def test_on_a_full_disk_only_the_newest_stays_and_only_for_its_three_days(database):
    days_kept_after(database, 1, 2, 3)
    with disk_with(database.parent, free=0):
        assert days_kept_after(database, 3) == [3]
        assert days_kept_after(database, 6) == []


def test_no_backup_expires_while_the_database_is_damaged(database):
    days_kept_after(database, 1)
    database.write_bytes(b"damaged" * 1000)
    with pytest.raises(sqlite3.DatabaseError):
        days_kept_after(database, 9)
    assert [path.name for path in database.parent.glob("backups/*")] == [
        "mnemo-daily-2026-03-01.sqlite3"
    ]


@only_sqlite
def test_the_command_makes_a_folder_whose_name_ends_in_a_slash(db, tmp_path):
    call_command("backup", f"{tmp_path}/new/backups/")
    assert len(list(tmp_path.glob("new/backups/mnemo-*.sqlite3"))) == 1
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="is a file, not a folder"):
        call_command("backup", f"{tmp_path}/file/")
