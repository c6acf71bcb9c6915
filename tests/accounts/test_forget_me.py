import inspect
import re
from unittest.mock import patch

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import Failure, OrmQ
from django_q.tasks import async_task, schedule

from apps.accounts import tasks
from apps.accounts.erasure import rows
from apps.accounts.models import Learner, Tally
from apps.accounts.operations import forget_learner
from apps.jobs.operations import start_job
from mnemo import ROOT
from tests.factories import make_deck, numbered_words
from tests.jobs.tasks import Count
from tests.worker import run_jobs
from tests.world import populate

PASSWORD = "correct horse battery"
FORGET_ME = "/settings/forget-me/"
RUN_JOB = "apps.jobs.tasks.run_job"


def every_row():
    """Of every table, Django's and other packages' included. Tallies name nobody, and expire."""
    return {
        (model._meta.label, repr(row))
        for model in apps.get_models(include_auto_created=True)
        if model is not Tally
        for row in model._base_manager.values_list()
    }


def live_a_life(email, now):
    """A learner with a row of every model, and every trace that has no foreign key."""
    learner = Learner.objects.create_user(email, PASSWORD)
    populate(learner)
    Client().force_login(learner)
    Client().post("/login/", {"username": email.upper(), "password": "wrong"})
    deck, job = learner.decks.first(), learner.jobs.first()
    async_task(RUN_JOB, job.pk)
    schedule(RUN_JOB, job.pk)
    Failure.objects.create(
        id=learner.uuid.hex, func=RUN_JOB, args=(job.pk,), started=now, stopped=now, success=False
    )
    editor = Learner.objects.earliest("pk")
    for edited in (deck, learner):
        LogEntry.objects.log_actions(editor.pk, [edited], CHANGE)
    return learner


def erase():
    """Runs only the erasure, so that other learners' jobs stay in the queue to be counted."""
    count = 0
    while job := next((j for j in OrmQ.objects.all() if j.func().endswith("erase_learner")), None):
        job.delete()
        tasks.erase_learner(*job.args())
        count += 1
    return count


@pytest.fixture
def before(db, now):
    live_a_life("stays@example.com", now)
    return every_row()


@pytest.fixture
def leaver(before, now):
    return live_a_life("leaves@example.com", now)


def test_the_database_ends_as_if_the_learner_had_never_come(before, leaver, client):
    client.force_login(leaver)
    assert client.post(FORGET_ME, {"password": PASSWORD}).url == "/login/"
    erase()
    assert every_row() == before


def test_an_erasure_that_is_cut_off_is_finished_by_the_next(before, leaver, now):
    forget_learner(learner=leaver, now=now)
    forget_learner(learner=leaver, now=now)
    with patch.object(tasks, "SECONDS_A_JOB", 0):
        tasks.erase_learner(leaver.pk)
    with (
        patch.object(tasks, "delete_web_sessions", side_effect=SystemExit),
        pytest.raises(SystemExit),
    ):
        tasks.erase_learner(leaver.pk)
    assert erase() == 2
    assert every_row() == before


def test_no_statement_deletes_more_than_a_batch(learner, now):
    populate(learner)
    make_deck(learner, numbered_words(30), name="Large")
    forget_learner(learner=learner, now=now)
    deleted = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("DELETE"):
            deleted.append(context["cursor"].rowcount)
        return result

    with patch.object(rows, "ROWS_A_BATCH", 7), connection.execute_wrapper(count):
        erase()
    assert max(deleted) == 7
    assert not Learner.objects.filter(pk=learner.pk).exists()


def test_the_account_is_shut_before_the_worker_starts(learner, learner_client):
    phone = Client()
    phone.force_login(learner)
    waiting = start_job(task=Count, owner_id=learner.pk, title="Counting", now=timezone.now())
    learner_client.post(FORGET_ME, {"password": PASSWORD})

    assert phone.get("/settings/").url.startswith("/login/")
    assert [job.func() for job in OrmQ.objects.all()] == ["apps.accounts.tasks.erase_learner"]
    assert learner.jobs.get(pk=waiting.pk).status == "cancelled"
    assert (
        phone.post("/login/", {"username": learner.email, "password": PASSWORD}).status_code == 200
    )
    phone.post("/signup/", {"email": learner.email, "password1": PASSWORD, "password2": PASSWORD})
    run_jobs()
    assert Learner.objects.get().decks.count() == 0


def test_a_wrong_password_erases_nothing_and_cannot_be_guessed_at(learner_client):
    for _ in range(5):
        assert "not your password" in learner_client.post(FORGET_ME, {"password": "guess"}).text
    assert "Too many tries" in learner_client.post(FORGET_ME, {"password": PASSWORD}).text
    assert Learner.objects.get().is_active


def test_the_job_leaves_a_learner_who_has_not_asked(learner):
    tasks.erase_learner(learner.pk)
    assert Learner.objects.get() == learner


@pytest.mark.parametrize("page", ["{pk}/delete/", ""], ids=["one", "selected"])
def test_django_admin_erases_in_the_same_way(leaver, client, page):
    client.force_login(Learner.objects.create_superuser("operator@example.com"))
    fields = {"post": "yes", "action": "delete_selected", "_selected_action": leaver.pk}
    client.post(f"/admin/accounts/learner/{page.format(pk=leaver.pk)}", fields)
    assert erase() == 1
    assert not Learner.objects.filter(pk=leaver.pk).exists()
    assert "leaves@" not in str(every_row())


def test_every_job_about_one_row_says_which_table():
    paths = (path for path in (ROOT / "apps").rglob("*.py") if "migrations" not in path.parts)
    source = "".join(path.read_text() for path in paths)
    about_one_row = {
        job
        for job in re.findall(r'"(apps\.[\w.]*tasks\.\w+)"', source)
        if next(iter(inspect.signature(import_string(job)).parameters), "").endswith("_id")
    }
    others = {"apps.accounts.tasks.erase_learner", "apps.board.tasks.refresh_active_boards"}
    assert about_one_row - others == set(settings.JOB_SUBJECTS)
