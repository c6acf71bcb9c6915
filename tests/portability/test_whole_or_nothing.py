"""However an import is stopped, nothing of it shows or stays, and another try works.

Every step is made a transaction of its own, so that small files stop at many points.
"""

import json
import sqlite3
from contextlib import closing, suppress
from io import BytesIO, StringIO
from itertools import count
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.utils import timezone

from apps.accounts.locking import MAX_HOLD_SILENCE, Hold
from apps.accounts.models import Learner, UndoRecord
from apps.admin_console.tasks import purge
from apps.content.models import BinEntry, Item
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from apps.memory.statistics import daily_totals
from apps.portability.account.downloads import DOWNLOADS
from apps.portability.hiding.rows import CalledOff, HiddenRows
from apps.portability.running import LAST_STEP, clear_import
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, review
from tests.lock_watch import watching
from tests.portability.account.accounts import everything
from tests.portability.anki.in_anki import PNG, Anki
from tests.portability.importing import import_bytes, import_with
from tests.worker import run_jobs

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is SQLite's way.")
LARGE_PICTURE = PNG + Random(0).randbytes(100_000)


class Stop(Exception):
    pass


@pytest.fixture(autouse=True)
def small_steps(transactional_db, monkeypatch):
    monkeypatch.setattr("apps.accounts.pauses.TURN_SECONDS", -1)
    monkeypatch.setattr("apps.accounts.pauses.PAUSE_SECONDS", 0)
    monkeypatch.setattr("apps.portability.anki.importing.gathering.MAX_WEIGHT", 15)
    monkeypatch.setattr("apps.portability.anki.importing.planning.NOTES_A_BATCH", 2)
    monkeypatch.setattr("apps.portability.deck_json.ahead.ENTRIES_PER_TRANSACTION", 2)
    monkeypatch.setattr("apps.portability.deck_json.saving.ENTRIES_PER_STEP", 2)


@pytest.fixture
def anki(tmp_path):
    anki = Anki(tmp_path / "anki")
    yield anki
    anki.col.close()


def ago(count):
    return int((timezone.now() - days(count)).timestamp() * 1000)


def studied_german(learner):
    make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, timezone.now() - days(3))


def word_list(learner, anki):
    studied_german(learner)
    return b"Hund,dog\nMaus,mouse\n", (4, 4, 1)


def package(learner, anki):
    """It joins a deck, which then changes its scheduler, and makes another."""
    studied_german(learner)
    anki.col.media.write_data("a.png", LARGE_PICTURE)
    for number, deck in enumerate(["German", "German", "Dutch"]):
        [card] = anki.add(f"Wort {number}", '<img src="a.png">', deck=deck).cards()
        anki.studied(card, [(ago(9 + number), 1), (ago(3 + number), 3)], due_in=0)
    anki.add("neu", "new", deck="Dutch")
    return anki.export().read_bytes(), (7, 7, 7)


def later_package(learner, anki):
    """It rewrites a note, replaces its picture, and brings a later and an overtaken review."""
    anki.col.media.write_data("a.png", LARGE_PICTURE)
    anki.col.media.write_data("b.png", PNG)
    note, other = anki.add("Hund", '<img src="a.png">'), anki.add("Katze", "cat")
    anki.studied(note.cards()[0], [(ago(9), 3)], due_in=0)
    anki.col.sched.suspend_cards(other.card_ids())
    import_bytes(learner, anki.export().read_bytes())
    anki.edit(note, "der Hund", '<img src="b.png">')
    anki.studied(note.cards()[0], [(ago(2), 3)], due_in=5)
    anki.studied(other.cards()[0], [(ago(4), 1)], due_in=1)
    anki.col.set_user_flag_for_cards(2, other.card_ids())
    return anki.export().read_bytes(), (2, 2, 3)


def deck_json(learner, anki):
    studied_german(learner)
    words = [("Katze", "cat", 2), ("Maus", "mouse", 3), ("Igel", "hedgehog", 0), ("Eule", "owl", 1)]
    entries = [{"source": s, "target": t, "sourceLevel": level} for s, t, level in words]
    return json.dumps({"name": "Animals", "entries": entries}).encode(), (6, 10, 1)


def account(learner, anki):
    return (Path(__file__).parent / "account/formats/1.account.json").read_bytes(), (22, 24, 22)


@pytest.fixture(params=[word_list, package, later_package, deck_json, account])
def case(request, learner, anki):
    """A file, and the numbers of items, cards and answers that the learner has with it."""
    data, counts = request.param(learner, anki)
    run_jobs()
    return data, counts


def counts_of(learner):
    today = learner.study_day(timezone.now())
    totals = daily_totals(learner, range(today - 3000, today + 1)).values()
    return learner.items.count(), learner.cards.count(), sum(each.answers for each in totals)


def what_shows(learner):
    exported, verified = BytesIO(), StringIO()
    DOWNLOADS["json"].write(learner, exported, timezone.now())
    call_command("verify", stdout=verified)
    tables = json.loads(exported.getvalue())["tables"]
    return tables, counts_of(learner), verified.getvalue(), learner.bin_entries.count()


def stopping_at(number):
    calls = count()

    def progress(step, done):
        if next(calls) == number:
            raise Stop

    return progress


def stop(report):
    raise Stop


def stops(learner, data, **hooks):
    """Tries again after each yield, and gets twice as far each time, until the import succeeds."""
    with pytest.raises(Stop):
        import_bytes(learner, data, finish=stop, **hooks)
    yield
    for number in (2**n for n in count()):
        with suppress(Stop):
            import_bytes(learner, data, progress=stopping_at(number), **hooks)
            return
        yield


def assert_whole(learner, counts):
    run_jobs()
    call_command("verify", stdout=StringIO())
    assert counts_of(learner) == counts
    assert not BinEntry.with_imports.filter(kind="import").exists()
    assert not UndoRecord.objects.exists()
    assert not learner.media.filter(attachments=None).exists()


def test_a_cancelled_import_leaves_every_row_as_it_was(learner, case):
    data, counts = case
    before = everything()
    with watching():
        for _ in stops(learner, data):
            run_jobs()
            assert everything() == before
    assert_whole(learner, counts)


@pytest.fixture
def killed(monkeypatch):
    """Runs an import that has no time to tidy up, and lets its hold go silent."""

    def run(learner, data, **hooks):
        with monkeypatch.context() as patch:
            patch.setattr(Hold, "roll_back", lambda self: None)
            patch.setattr(HiddenRows, "destroy", lambda self: None)
            with pytest.raises(Stop):
                import_bytes(learner, data, **hooks)
        long_ago = timezone.now() - MAX_HOLD_SILENCE
        Learner.objects.exclude(held_at=None).update(held_at=long_ago)

    return run


def test_nothing_of_a_killed_import_shows_and_the_purge_clears_it(learner, case, killed):
    data, _ = case
    before, shown = everything(), what_shows(learner)
    killed(learner, data, finish=stop)
    assert what_shows(learner) == shown

    BinEntry.with_imports.filter(kind="import").update(removed_at=timezone.now() - days(1))
    purge()
    run_jobs()
    assert everything() == before


def test_another_try_works_at_once_after_a_kill(learner, case, killed):
    (data, counts), key = case, uuid4()
    killed(learner, data, finish=stop, key=key)
    import_bytes(learner, data, key=key)
    assert_whole(learner, counts)


@on_sqlite
def test_the_next_page_undoes_a_killed_import(learner, learner_client, anki, killed):
    killed(learner, package(learner, anki)[0], finish=stop)
    assert learner.decks.filter(name="Dutch").exists()
    page = learner_client.get("/library/")
    assert (page.status_code, "German" in page.text, "Dutch" in page.text) == (200, True, False)


@on_sqlite
def test_a_disk_that_fills_leaves_nothing_and_then_the_import_works(learner):
    entries = [{"source": f"{n} " * 400, "target": "x", "sourceLevel": n % 2} for n in range(20)]
    data, before = json.dumps({"entries": entries}).encode(), everything()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        pages = cursor.execute("PRAGMA page_count").fetchone()[0]
        try:
            for tries in count():
                cursor.execute(f"PRAGMA max_page_count = {pages + 12 * tries}")
                with suppress(OperationalError):
                    import_bytes(learner, data)
                    break
                assert everything() == before
        finally:
            cursor.execute("PRAGMA max_page_count = 1073741823")
    assert tries > 2
    assert_whole(learner, (20, 40, 0))


@on_sqlite
def test_another_writer_gets_in_between_any_two_steps(learner, anki):
    data, holds = package(learner, anki)[0], []

    def progress(step, done):
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        holds.append((step == LAST_STEP, Learner.objects.get().held_at is not None))

    import_bytes(learner, data, progress=progress)
    assert list(dict.fromkeys(holds)) == [(False, False), (True, False), (True, True)]


def test_the_learner_carries_on_and_sees_nothing_while_history_is_written(
    learner, learner_client, anki
):
    data, _ = package(learner, anki)
    pages = ["/", "/library/", "/library/bin/", "/progress/", "/library/items/?q=Wort"]

    def meanwhile():
        assert Card.with_bin.count() == 6
        for page in map(learner_client.get, pages):
            assert page.status_code == 200
            assert "Wort 0" not in page.text
        delete(learner.items.filter(front="Apfel"))
        empty_the_bin(learner)
        review(card_of(learner, "Katze"), Rating.GOOD, timezone.now())
        assert counts_of(learner) == (2, 2, 2)

    import_with(learner, data, meanwhile=meanwhile)
    assert_whole(learner, (6, 6, 8))


def test_a_word_added_while_deck_json_is_written_is_not_added_twice(learner, anki):
    data, counts = deck_json(learner, anki)
    import_with(learner, data, meanwhile=lambda: make_deck(learner, {"Maus": "mouse"}, "Mine"))
    assert_whole(learner, counts)
    assert Item.with_bin.filter(front="Maus").count() == 1
    assert card_of(learner, "Maus").memory.level == 3


def test_an_import_that_has_been_cleared_as_dead_cannot_finish(learner, anki):
    data, key = package(learner, anki)[0], uuid4()
    before = everything()

    def progress(step, done):
        if step == LAST_STEP:
            clear_import(key)

    with pytest.raises(CalledOff):
        import_bytes(learner, data, key=key, progress=progress)
    run_jobs()
    assert everything() == before
