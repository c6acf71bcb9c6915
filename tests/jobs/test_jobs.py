from datetime import timedelta

import pytest
from django.urls import reverse
from django_q.models import OrmQ

from apps.jobs import watching
from apps.jobs.failures import INTERRUPTED, STUCK, UNEXPECTED, JobError
from apps.jobs.models import Job
from apps.jobs.operations import cancel_job, claim_job, queue_job, retry_job, start_job
from apps.jobs.tasks import purge, run_job
from tests.jobs.tasks import Count, ResumingCount, calls, during_step
from tests.worker import run_jobs


@pytest.fixture
def start(learner, now):
    calls.clear()
    during_step.clear()

    def start(task=Count, **options):
        return start_job(task=task, owner_id=learner.pk, title="Counting", now=now, **options)

    return start


def fresh(job):
    return Job.objects.get(pk=job.pk)


def seconds(count):
    return timedelta(seconds=count)


def raising(error):
    def step():
        raise error

    return step


def test_a_job_delivered_twice_runs_once_and_keeps_its_result(start):
    job = start(arguments={"up_to": 3})
    queue_job(job.pk)
    run_jobs()
    assert calls == [1, 2, 3]
    assert (fresh(job).status, fresh(job).result) == ("done", {"counted": 3})


def test_a_cancelled_job_stops_at_its_next_report_and_can_start_again(start, now):
    job = start()
    during_step[1] = lambda: cancel_job(job=job, now=now)
    run_jobs()
    assert (calls, fresh(job).status) == ([1, "stopped"], "cancelled")

    for tap in (fresh(job), fresh(job)):
        retry_job(job=tap, now=now)
    run_jobs()
    assert (calls[2:], fresh(job).status) == (["retried", 1, 2], "done")


def test_a_refusal_gives_its_reason_and_no_retry(start, learner_client, now):
    job = start()
    during_step[1] = raising(JobError("That is over 5 MB."))
    run_jobs()
    page = learner_client.get(reverse("jobs:job", args=[job.uuid])).text
    assert ("That is over 5 MB." in page, "Retry" in page) == (True, False)
    retry_job(job=fresh(job), now=now)
    assert fresh(job).status == "failed"


def test_a_fault_reaches_the_log_and_the_learner_gets_none_of_its_words(start):
    job = start()
    during_step[1] = raising(KeyError("internal"))
    with pytest.raises(KeyError):
        run_jobs()
    assert (fresh(job).reason, fresh(job).can_retry) == (UNEXPECTED, True)


def test_the_page_notices_a_dead_worker(start, learner_client, now, time_machine):
    job = start()
    claim_job(job=job, process="host:1", now=now)
    url = reverse("jobs:progress", args=[job.uuid])
    time_machine.move_to(now + seconds(20))
    assert "<progress" in learner_client.get(url).text
    time_machine.move_to(now + seconds(25))
    assert learner_client.get(url)["HX-Refresh"] == "true"
    assert fresh(job).reason == INTERRUPTED


def test_a_job_with_no_worker_says_so_and_keeps_its_place(start, learner_client, now, time_machine):
    job = start()
    time_machine.move_to(now + seconds(25))
    assert "is not running" in learner_client.get(reverse("jobs:progress", args=[job.uuid])).text
    run_jobs()
    assert fresh(job).status == "done"


def test_progress_is_redrawn_only_when_it_changes(start, learner_client, now, time_machine):
    job = start()
    shown = learner_client.get(job.get_absolute_url()).context["shown"]
    url = f"{reverse('jobs:progress', args=[job.uuid])}?shown={shown}&fragment"
    assert learner_client.get(url).status_code == 204
    claim_job(job=job, process="host:1", now=now + seconds(1))
    assert "&amp;fragment" in learner_client.get(url).text


def test_only_the_jobs_of_living_processes_outlast_the_silence(start, now):
    living, dead, resuming = start(), start(), start(ResumingCount)
    for number, job in enumerate([living, dead, resuming]):
        claim_job(job=job, process=f"host:{number}", now=now)
    watching.beat(busy=["host:0"], now=now + seconds(300))
    watching.end_dead_jobs(now + seconds(300))
    assert [fresh(job).status for job in (living, dead, resuming)] == [
        "running",
        "failed",
        "waiting",
    ]


def test_a_job_that_keeps_killing_its_worker_is_given_up(start, now):
    job = start(ResumingCount)
    for _ in range(3):
        claim_job(job=fresh(job), process="host:1", now=now)
        watching.end_dead_jobs(now + seconds(25))
    assert (fresh(job).status, fresh(job).try_number) == ("failed", 3)


def test_a_process_is_ended_when_its_job_is_stuck_or_long_cancelled(start, now):
    stuck, cancelled = start(), start()
    claim_job(job=stuck, process="host:1", now=now)
    claim_job(job=cancelled, process="host:2", now=now)
    cancel_job(job=cancelled, now=now)

    def overstaying(after):
        return [watching.is_overstaying(process=f"host:{n}", now=now + after) for n in (1, 2)]

    assert overstaying(seconds(5)) == [False, False]
    assert overstaying(seconds(60)) == [False, True]
    assert overstaying(seconds(601)) == [True, True]
    assert fresh(stuck).reason == STUCK


def test_large_jobs_take_turns(start):
    first, second = start(is_large=True), start(is_large=True, enqueue=False)
    during_step[1] = lambda: (run_job(second.pk), calls.append(fresh(second).status))
    run_jobs()
    assert calls == [1, "waiting", 2, 1, 2]
    assert fresh(first).status == fresh(second).status == "done"


def test_a_job_whose_message_was_lost_is_queued_again(start, now):
    job = start()
    OrmQ.objects.all().delete()
    watching.queue_stranded_job(now + seconds(15))
    run_jobs()
    assert fresh(job).status == "done"


def test_ended_jobs_go_after_thirty_days(start, now, time_machine):
    start()
    run_jobs()
    waiting = start()
    time_machine.move_to(now + timedelta(days=31))
    purge()
    assert list(Job.objects.all()) == [waiting]
