from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.apps import apps
from django.db import OperationalError, connection, connections, transaction
from django.utils import timezone

from apps.accounts.erasure.rows import rows_in
from apps.accounts.locking import MAX_HOLD_SILENCE, HoldLost, learner_lock, wait_for_hold
from apps.accounts.long_transactions import run_long_transaction
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.jobs.models import Job
from apps.jobs.operations import start_job
from apps.jobs.work import Task

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="Elsewhere it is an ordinary transaction."
)


@pytest.fixture(autouse=True)
def a_commit_a_step(transactional_db, monkeypatch):
    monkeypatch.setattr("apps.accounts.pauses.TURN_SECONDS", -1)
    monkeypatch.setattr("apps.accounts.pauses.PAUSE_SECONDS", 0)
    monkeypatch.setattr("apps.accounts.middleware.HOLD_WAIT_SECONDS", 0)


def two_decks(learner):
    learner.decks.create(name="First")
    yield 0.5
    learner.decks.create(name="Second")


def names(learner):
    return sorted(learner.decks.values_list("name", flat=True))


def elsewhere(pool, function):
    def run():
        try:
            return function()
        finally:
            connections.close_all()

    return pool.submit(run)


def half_way(learner, look):
    """Another thread looks, since the holder's own is let through."""
    with ThreadPoolExecutor() as pool:
        run_long_transaction(
            learner_id=learner.pk,
            steps=two_decks(learner),
            progress=lambda done: elsewhere(pool, look).result(),
        )


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_are_undone_and_another_learners_stay(learner, other_learner, seed):
    random = Random(seed)
    for name in ("a\x00b", "'\"", "é", "", "%s"):
        learner.decks.create(name=name)
    before = list(learner.decks.order_by("id").values())

    def steps():
        for _ in range(8):
            for _ in range(3):
                deck = random.choice([*learner.decks.order_by("id"), None])
                if deck is None:
                    learner.decks.create(name="New")
                elif random.random() < 0.7:
                    learner.decks.filter(pk=deck.pk).update(name=str(random.random()))
                else:
                    deck.delete()
                    learner.decks.create(uuid=deck.uuid)
            yield 0
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        run_long_transaction(
            learner_id=learner.pk,
            steps=steps(),
            progress=lambda done: other_learner.decks.create(name="Theirs"),
        )
    assert list(learner.decks.order_by("id").values()) == before
    assert names(other_learner) == ["Theirs"] * 8


def test_every_table_of_a_learners_numbers_its_rows():
    models = [m for m in apps.get_models(include_auto_created=True) if rows_in(m, 0)]
    firsts = {(m._meta.concrete_fields[0].column, m._meta.auto_field is None) for m in models}
    assert firsts == {("id", False)}


def test_the_learners_writer_waits_for_the_end(learner):
    def read():
        with learner_lock(learner.pk):
            return names(learner)

    def progress(done):
        waiting.append(elsewhere(pool, read))
        with pytest.raises(TimeoutError):
            waiting[0].result(timeout=0.2)

    waiting = []
    with ThreadPoolExecutor() as pool:
        run_long_transaction(learner_id=learner.pk, steps=two_decks(learner), progress=progress)
    assert waiting[0].result() == ["First", "Second"]


def test_a_writer_that_would_wait_inside_a_transaction_fails_instead(learner):
    def look():
        with pytest.raises(OperationalError), transaction.atomic(), learner_lock(learner.pk):
            pass

    half_way(learner, look)


def test_pages_say_to_wait_but_the_job_can_be_watched_and_cancelled(learner, learner_client):
    job = start_job(task=Task, owner_id=learner.pk, title="Import", now=timezone.now())

    def look():
        page = learner_client.get("/library/")
        assert (page.status_code, page["Refresh"]) == (503, "2")
        assert "Finishing an import" in page.text
        assert "not saved yet" in learner_client.post("/settings/").text
        assert learner_client.get(f"/jobs/{job.uuid}/progress/").status_code == 200
        learner_client.post(f"/jobs/{job.uuid}/cancel/")

    half_way(learner, look)
    assert Job.objects.get().status == "cancelled"
    assert learner_client.get("/library/").status_code == 200


def test_saving_a_learner_neither_ends_a_hold_nor_brings_it_back(learner):
    read_while_held = []

    def look():
        read_while_held.append(Learner.objects.get())
        learner.save()

    half_way(learner, look)
    read_while_held[0].save()
    assert (names(learner), Learner.objects.get().held_at) == (["First", "Second"], None)


def test_work_that_was_undone_as_dead_cannot_go_on(learner, time_machine):
    def look():
        time_machine.move_to(timezone.now() + MAX_HOLD_SILENCE * 2)
        assert wait_for_hold(learner.pk)

    with pytest.raises(HoldLost):
        half_way(learner, look)
    assert not Deck.objects.exists()
