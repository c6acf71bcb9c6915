"""On PostgreSQL, a job's long transaction holds the lock, and hides what it writes, to its end."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.urls import reverse

from apps.accounts import long_transactions
from apps.accounts.long_transactions import run_long_transaction
from apps.jobs.models import Job
from apps.jobs.operations import claim_job, start_job
from apps.jobs.work import Stopped, Work
from apps.portability.tasks import Import
from tests.full_disk import only_postgresql
from tests.serve.processes import eventually

pytestmark = only_postgresql


@pytest.fixture
def job(transactional_db, learner, now, monkeypatch):
    monkeypatch.setattr(long_transactions, "SECONDS_BETWEEN_REPORTS", -1)
    arguments = {"upload_id": "0" * 32}
    job = start_job(task=Import, owner_id=learner.pk, title="Words", now=now, arguments=arguments)
    claim_job(job=job, process="here", now=now)
    return job


def run(job, steps):
    work = Work(job)
    run_long_transaction(
        learner_id=job.owner_id,
        steps=steps,
        progress=lambda done: work.progress("Adding", done),
        finish=lambda result: work.finish(),
    )


def test_it_shows_its_progress_and_hears_cancel(job, learner, learner_client):
    def page(method, route):
        try:
            return method(reverse(route, args=[job.uuid]))
        finally:
            connections.close_all()

    def steps():
        learner.decks.create(name="First")
        yield 0.5
        assert "Adding" in tabs.submit(page, learner_client.get, "jobs:progress").result().text
        replies.append(tabs.submit(page, learner_client.post, "jobs:cancel"))
        eventually(Job.objects.filter(status="cancelled", progress=0.5).exists, seconds=10)
        for _ in range(100):
            yield 0.6
            time.sleep(0.05)
        pytest.fail("It carried on.")

    replies = []
    with ThreadPoolExecutor() as tabs, pytest.raises(Stopped):
        run(job, steps())
    assert replies[0].result().status_code == 200
    assert (Job.objects.get().status, learner.decks.count()) == ("cancelled", 0)


def test_a_report_does_not_wait_for_a_row_that_the_work_has_written(job):
    def steps():
        Job.objects.update(title="Renamed")
        yield 0.5

    run(job, steps())
    assert Job.objects.values_list("title", "status").get() == ("Renamed", "done")
