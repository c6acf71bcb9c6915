"""Learners' jobs, as the operator sees them."""

from datetime import timedelta

import pytest
from django_q.models import Failure

from apps.jobs.failures import JobError
from apps.jobs.models import Job
from apps.jobs.operations import claim_job, queue_job, retry_job, start_job
from tests.admin_console.test_console import failed_job, words
from tests.jobs.tasks import Count, during_step
from tests.jobs.test_jobs import raising
from tests.worker import run_jobs


@pytest.fixture
def job(other_learner, now):
    return start_job(task=Count, owner_id=other_learner.pk, title="SECRET", now=now)


@pytest.fixture
def faulty(job, now):
    during_step[1] = raising(KeyError("the cause"))
    with pytest.raises(KeyError):
        run_jobs()
    failed_job(now, "apps.jobs.tasks.run_job", job.pk)  # As django-q2 notes it too.
    return Job.objects.get()


def test_a_job_counts_once_until_its_worker_dies(console, job, now, time_machine):
    queue_job(job.pk)
    assert "Waiting 1 In progress 0 Failed 0" in words(console.get("/console/"))
    claim_job(job=job, process="host:1", now=now)
    assert "Waiting 0 In progress 1 Failed 0 tests.jobs.tasks.Count" in words(
        console.get("/console/")
    )
    time_machine.shift(timedelta(seconds=25))
    page = words(console.get("/console/"))
    assert ("In progress 0 Failed 1" in page, "went silent" in page) == (True, True)
    assert "SECRET" not in page


def test_a_fault_shows_its_cause_and_is_retried_once(console, faulty):
    page = words(console.get("/console/"))
    assert ("Failed 1" in page, "the cause" in page) == (True, True)
    url = f"/console/jobs/{faulty.uuid.hex}/"
    assert "queued again" in console.post(url, {"retry": ""}, follow=True).text
    assert "already" in console.post(url, {"retry": ""}, follow=True).text
    assert (run_jobs(), Job.objects.get().status) == (1, "done")


def test_a_fault_that_its_learner_has_retried_is_no_longer_listed(console, faulty, now):
    retry_job(job=faulty, now=now)
    assert Failure.objects.exists()
    assert "Waiting 1 In progress 0 Failed 0" in words(console.get("/console/"))


def test_dismissing_a_fault_leaves_its_learner_retry(console, faulty):
    console.post(f"/console/jobs/{faulty.uuid.hex}/")
    assert "Failed 0" in words(console.get("/console/"))
    assert Job.objects.stopped().outstanding().count() == 1


def test_a_refusal_is_not_the_operators_business(console, job):
    during_step[1] = raising(JobError("That is over 5 MB."))
    run_jobs()
    assert "Waiting 0 In progress 0 Failed 0" in words(console.get("/console/"))
