from datetime import timedelta

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django_q.models import OrmQ, Schedule

from apps.accounts.models import Learner, Tally
from apps.accounts.operations import forget_learner
from apps.admin_console.models import Action
from apps.admin_console.tasks import purge
from apps.content.models import BinEntry, Item
from apps.llm.models import GenerationRun
from apps.memory.operations.binning import delete_deck
from tests.factories import make_deck
from tests.worker import run_jobs

BODIES = {"input": "in", "output": "out", "requests": ["asked"], "responses": ["answered"]}


def test_model_bodies_go_after_thirty_days_and_the_figures_stay(learner, now):
    for days, failure in [(29, ""), (31, ""), (31, "timeout")]:
        at = now - timedelta(days=days)
        status = "failed" if failure else "succeeded"
        run = learner.runs.create(
            queued_at=at, finished_at=at, status=status, failure=failure, input_tokens=7, **BODIES
        )
        learner.items.create(front="What it wrote", run=run)
    purge()
    assert list(GenerationRun.objects.order_by("pk").values_list(*BODIES, "input_tokens")) == [
        ("in", "out", ["asked"], ["answered"], 7),
        ("", "out", [], [], 7),
        ("in", "out", [], [], 7),
    ]


def test_emptying_that_a_killed_request_left_is_finished(learner, now):
    entry = delete_deck(deck=make_deck(learner), now=now)
    BinEntry.objects.filter(pk=entry.pk).update(emptied=True)
    purge()
    purge()
    assert learner.jobs.count() == 1
    run_jobs()
    assert (BinEntry.objects.count(), Item.with_bin.count()) == (0, 0)


def test_each_kind_of_row_goes_when_its_time_is_up(console, now, time_machine):
    AccessAttempt.objects.create(username="someone@example.com", failures_since_start=1)

    def left_after(days):
        time_machine.move_to(now + timedelta(days=days), tick=False)
        purge()
        return [model.objects.exists() for model in (AccessAttempt, Tally, Session, Action)]

    assert left_after(0) == [True, True, True, True]
    assert left_after(1) == [False, False, True, True]
    assert left_after(91) == [False, False, False, True]
    assert left_after(366) == [False, False, False, False]


def test_an_erasure_whose_job_was_lost_is_taken_up(learner, now):
    forget_learner(learner=learner, now=now - timedelta(minutes=61))
    OrmQ.objects.all().delete()
    purge()
    run_jobs()
    assert not Learner.objects.exists()


def test_the_purge_is_scheduled_hourly(schedules):
    assert Schedule.objects.get(func="apps.admin_console.tasks.purge").schedule_type == "H"
