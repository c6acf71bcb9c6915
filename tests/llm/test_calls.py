"""What a call asks for, how long it may take, and when it is made again."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from apps.jobs.operations import cancel_job
from apps.llm import client, prompting
from apps.llm.operations import claim_run
from apps.llm.queueing import seconds_allowed
from tests.jobs.scripts import job_about
from tests.llm import jobs
from tests.llm.jobs import ANSWER, FIND_QUOTE
from tests.scripted_model import Http, completion, http_error
from tests.worker import run_jobs


@pytest.fixture
def clock(monkeypatch):
    """The client's own, which only sleeping moves."""
    clock = SimpleNamespace(slept=0, monotonic=lambda: clock.slept)
    clock.sleep = lambda seconds: setattr(clock, "slept", clock.slept + seconds)
    monkeypatch.setattr(client, "time", clock)
    return clock


@pytest.fixture
def exact(monkeypatch):
    monkeypatch.setattr(jobs, "FIND_QUOTE", replace(FIND_QUOTE, temperature=0))


@pytest.mark.parametrize(
    ("status", "retry_after", "slept"),
    [
        (408, "", 1),
        (429, "7", 7),
        (500, "soon", 1),
        (200, "2.5", 2.5),
        (503, "Sun, 01 Jan 2023 00:00:00 GMT", 0),
    ],
)
def test_a_passing_fault_is_waited_out_within_one_run(
    model, settings, finish, clock, status, retry_after, slept
):
    settings.MODEL_DAILY_CAP = settings.MODEL_INSTANCE_CAP = 2
    model.queue(http_error(status, retry_after=retry_after), ANSWER, ANSWER)
    run = finish()
    assert (run.status, len(run.requests), len(run.responses)) == ("succeeded", 2, 2)
    assert clock.slept == slept
    assert finish().succeeded


@pytest.mark.parametrize(("retry_after", "calls", "slept"), [("", 3, 5), ("40", 2, 40)])
def test_it_gives_up_after_three_calls_or_a_minute(model, finish, clock, retry_after, calls, slept):
    model.always(http_error(429, retry_after=retry_after))
    assert (finish().failure, len(model.requests), clock.slept) == ("rate_limit", calls, slept)


def test_a_run_that_is_cancelled_while_it_waits_calls_no_more(model, start, clock, now):
    model.queue(http_error(503, retry_after="1"))
    run, sleep = start(), clock.sleep
    clock.sleep = lambda seconds: (sleep(seconds), cancel_job(job=job_about(run), now=now))
    run_jobs()
    run.refresh_from_db()
    assert (run.failure, len(model.requests)) == ("cancelled", 1)


def test_an_error_inside_a_200_is_kept_for_the_operator(model, finish):
    model.queue(Http(body={"error": {"code": 404, "message": "No such model"}}))
    assert "No such model" in finish().detail


def test_a_model_that_refuses_a_temperature_is_asked_without_one(model, finish, exact):
    refusal = "Unsupported value: 'temperature' does not support 0 with this model."
    model.queue(http_error(400, refusal), ANSWER)
    assert finish().succeeded
    assert [request.json.get("temperature") for request in model.requests] == [0, None]
    assert "response_format" in model.requests[1].json


def test_openais_model_behind_a_proxy_gets_the_limit_under_its_own_name(model, finish):
    refusal = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    model.always(http_error(400, refusal))
    assert finish().failure == "rejected"
    assert ["max_completion_tokens" in each.json for each in model.requests] == [False, True]


def test_openai_is_told_to_store_nothing_and_has_room_to_reason(
    model, settings, finish, monkeypatch
):
    settings.MODEL_CONTEXT = 128_000
    for module in (client, prompting):
        monkeypatch.setattr(module, "is_openai", lambda: True)
    model.queue(ANSWER)
    finish()
    sent = model.requests[0].json
    assert (sent["store"], sent["max_completion_tokens"]) == (False, 16_000)


def test_a_call_has_time_for_our_others_that_the_server_may_answer_first(
    model, settings, start, now
):
    settings.MODEL_TIMEOUT = 60
    first, second = start(), start()
    claim_run(run=first, now=now)
    assert seconds_allowed(first) == 60
    claim_run(run=second, now=now)
    assert [seconds_allowed(first), seconds_allowed(second)] == [120, 120]


def test_the_client_waits_for_as_long_as_is_allowed(model, settings, finish, monkeypatch):
    settings.MODEL_TIMEOUT = 0.001
    monkeypatch.setattr(client, "seconds_allowed", lambda run: 60)
    model.queue(replace(completion(ANSWER), delay=0.05))
    assert finish().succeeded
