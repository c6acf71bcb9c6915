"""Repeated deliveries, lost workers and Retry."""

from datetime import timedelta

from apps.jobs import watching
from apps.jobs.operations import cancel_job, claim_job, queue_job
from apps.llm import client
from apps.llm.models import GenerationRun
from apps.llm.operations import claim_run
from tests.jobs.scripts import job_about, retry
from tests.llm.jobs import ANSWER
from tests.scripted_model import http_error
from tests.worker import run_jobs


def take_up(run, now):
    claim_job(job=job_about(run), process="host:1", now=now)
    claim_run(run=run, now=now)


def failure_of(run):
    run.refresh_from_db()
    return run.failure


def test_second_delivery_does_nothing(model, finish, delivered):
    model.always(ANSWER)
    queue_job(job_about(finish()).pk)
    run_jobs()
    assert (len(model.requests), delivered()) == (1, "Athens")


def test_two_workers_that_both_read_a_queued_run_claim_it_once(model, start, now):
    first, second = start(), GenerationRun.objects.get()
    assert [claim_run(run=first, now=now), claim_run(run=second, now=now)] == [True, False]


def test_killed_workers_run_ends_within_half_a_minute_and_is_not_called_again(model, start, now):
    take_up(run := start(), now)
    watching.end_dead_jobs(now + timedelta(seconds=25))
    run_jobs()
    assert (failure_of(run), model.requests) == ("interrupted", [])


def test_a_call_that_never_returns_is_a_time_out(model, settings, start, now):
    settings.MODEL_TIMEOUT = 60
    take_up(run := start(), now)
    failures = []
    for seconds in (270, 271):
        watching.is_overstaying(process="host:1", now=now + timedelta(seconds=seconds))
        failures.append(failure_of(run))
    assert failures == ["", "timeout"]


def test_a_run_cancelled_in_the_queue_costs_nothing_and_can_start_again(model, start, now):
    model.queue(ANSWER)
    cancel_job(job=job_about(run := start()), now=now)
    run_jobs()
    assert (failure_of(run), model.requests) == ("cancelled", [])
    retry(run)
    run_jobs()
    assert (failure_of(run), run.status, run.earlier_tries.count()) == ("", "succeeded", 0)


def test_late_result_is_paid_for_but_does_not_land_on_a_retried_run(
    model, start, now, delivered, monkeypatch
):
    def answer_too_late(call, *args, **kwargs):
        cancel_job(job=job_about(run), now=now)
        retry(run)
        take_up(GenerationRun.objects.get(pk=run.pk), now)
        call.input_tokens = 100
        return client.Completion(ANSWER.model_dump_json())

    monkeypatch.setattr(client, "chat", answer_too_late)
    run = start()
    run_jobs()
    run.refresh_from_db()
    assert (run.status, run.try_number, run.input_tokens, delivered()) == ("running", 2, 0, "")
    assert run.earlier_tries.values_list("failure", "input_tokens").get() == ("cancelled", 100)
    assert job_about(run).status == "running"


def test_retry_gives_the_result_to_the_same_run_and_files_the_failure(model, finish, delivered):
    model.queue(http_error(503), ANSWER)
    run = finish()
    uuid = run.uuid
    retry(run)
    retry(run)
    assert run_jobs() == 1
    run.refresh_from_db()
    assert (run.uuid, run.status, run.detail, delivered()) == (uuid, "succeeded", "", "Athens")
    earlier = run.earlier_tries.get()
    assert (earlier.failure, earlier.responses[0][:8]) == ("provider_error", "HTTP 503")
    assert earlier.requests == run.requests


def test_a_success_cannot_be_retried(model, finish):
    model.queue(ANSWER)
    retry(finish())
    assert run_jobs() == 0


def test_retries_count_towards_the_cap_and_refused_ones_add_no_rows(model, settings, finish, now):
    settings.MODEL_DAILY_CAP = 2
    model.always(http_error(500))
    run = finish()
    for _ in range(5):
        retry(run)
        run_jobs()
    run.refresh_from_db()
    assert (run.failure, len(model.requests), run.earlier_tries.count()) == ("daily_cap", 2, 2)


def test_deleting_a_learner_takes_their_runs_even_a_queued_one(model, finish, learner, now):
    model.queue(http_error(500))
    retry(finish())
    learner.delete()
    run_jobs()
    assert (GenerationRun.objects.count(), len(model.requests)) == (0, 1)
