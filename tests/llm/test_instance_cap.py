import runpy
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connection

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.operations import forget_learner
from apps.llm.caps import runs_today, use_allowance
from tests.llm.jobs import ANSWER
from tests.worker import run_jobs


def test_all_learners_share_a_cap_that_lifts_at_midnight_utc(
    model, settings, finish, other_learner, now, time_machine
):
    settings.MODEL_INSTANCE_CAP = 2
    model.always(ANSWER)
    assert [finish().failure, finish(owner=other_learner).failure] == ["", ""]
    time_machine.move_to(datetime(2026, 3, 2, 23, 59, tzinfo=UTC))
    assert finish().message == (
        "This Mnemo has used today's AI allowance for all its learners. "
        "It starts afresh at 00:00 UTC."
    )
    time_machine.move_to(datetime(2026, 3, 3, tzinfo=UTC))
    assert finish().succeeded
    assert len(model.requests) == 3


def test_erasing_an_account_gives_no_calls_back(model, settings, finish, other_learner, now):
    settings.MODEL_INSTANCE_CAP = 1
    model.always(ANSWER)
    finish(owner=other_learner)
    forget_learner(learner=other_learner, now=now)
    run_jobs()
    assert finish().failure == "instance_cap"


def test_a_refused_run_uses_none_of_it(model, settings, finish, other_learner, now):
    settings.MODEL_DAILY_CAP, settings.MODEL_INSTANCE_CAP = 1, 1
    model.always(ANSWER)
    runs = [finish(), finish(), finish(owner=other_learner)]
    assert ([run.failure for run in runs], runs_today(now)) == (
        ["", "daily_cap", "instance_cap"],
        1,
    )
    settings.MODEL_INSTANCE_CAP = 2
    assert finish(owner=other_learner).succeeded


def test_workers_at_the_same_moment_do_not_pass_it(transactional_db, settings, now):
    settings.MODEL_INSTANCE_CAP = 3
    learners = [Learner.objects.create_user(f"{n}@example.com") for n in range(6)]

    def ask(learner):
        try:
            with learner_lock(learner.pk):
                return use_allowance(learner, now)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, learners)).count(None) == 3


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize(
    ("each", "together", "cap"), [("", "", 2000), ("20", "", 2000), ("900", "", 3600), ("", "0", 0)]
)
def test_by_default_it_leaves_room_for_a_raised_learners_cap(monkeypatch, each, together, cap):
    monkeypatch.setenv("MNEMO_MODEL_DAILY_CAP", each)
    monkeypatch.setenv("MNEMO_MODEL_INSTANCE_CAP", together)
    assert runpy.run_module("mnemo.settings.llm")["MODEL_INSTANCE_CAP"] == cap
