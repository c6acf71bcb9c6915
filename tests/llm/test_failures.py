import logging
import socket
from datetime import UTC, datetime

import pytest
from django.core import serializers

from apps.llm import client
from apps.llm.models import GenerationRun
from tests.llm.jobs import ANSWER, Question
from tests.scripted_model import KEY, Http, completion, http_error

FAULTS = {
    "429": (http_error(429), "rate_limit"),
    "500": (http_error(500), "provider_error"),
    "502 page": (
        Http(502, "<h1>Bad\x00 gateway</h1>", "text/html", retry_after="61"),
        "provider_error",
    ),
    "401": (http_error(401), "bad_key"),
    "403": (http_error(403), "bad_key"),
    "unknown model": (http_error(404), "rejected"),
    "refusal": (completion(None, refusal="I can't help with that."), "refusal"),
    "filtered": (completion(None, finish_reason="content_filter"), "refusal"),
    "truncated": (completion('{"answer": "Ath', finish_reason="length"), "truncated"),
    "200 page": (Http(200, "<html>Sign in</html>", "text/html"), "not_a_model"),
    "200 error": (http_error(200), "provider_error"),
    "200 bad key": (http_error(200, "Incorrect API key provided"), "bad_key"),
    "200 no such model": (Http(200, {"error": "model 'x' not found"}), "rejected"),
    "200 with a status": (Http(200, {"error": {"code": 402, "message": "Pay"}}), "rejected"),
    "200 error in a choice": (
        Http(body={"choices": [{"message": {}, "error": {"code": 429}}]}, retry_after="61"),
        "rate_limit",
    ),
    "no credit": (Http(429, {"error": {"code": "insufficient_quota"}}), "rate_limit"),
    "OpenAI's overflow": (Http(400, {"error": {"code": "context_length_exceeded"}}), "too_large"),
    "llama.cpp's overflow": (http_error(400, "exceeds the available context size"), "too_large"),
    "200 empty": (Http(200, ""), "not_a_model"),
    "no choices": (Http(200, {"choices": []}), "not_a_model"),
    "huge": (completion("x" * 2_000_001), "invalid"),
}


@pytest.mark.parametrize(("reply", "failure"), FAULTS.values(), ids=FAULTS)
def test_fault_ends_the_run_after_one_call(model, finish, delivered, reply, failure):
    model.queue(reply)
    run = finish()
    assert (run.status, run.failure, len(model.requests), delivered()) == ("failed", failure, 1, "")
    assert "AI model" in run.message


@pytest.mark.parametrize("reply", ["Athens", '{"answer": "Ath', {"answer": 3}, completion(None)])
def test_second_invalid_reply_ends_the_run(model, finish, reply):
    model.always(reply)
    run = finish()
    assert run.message == "The AI model gave an answer that Mnemo could not use."
    assert (len(model.requests), run.input_tokens) == (2, 200)


@pytest.mark.parametrize("reply", [Http(delay=60), Http(body=" " * 6000, drip=0.01)])
def test_silent_or_trickling_server_times_out(model, settings, finish, reply):
    settings.MODEL_TIMEOUT = 0.2
    model.queue(reply)
    assert finish().message == "The AI model took too long to answer."


def test_a_worker_that_is_stopped_ends_the_run(model, finish, monkeypatch):
    def stop(*args, **kwargs):
        raise SystemExit

    monkeypatch.setattr(client, "chat", stop)
    with pytest.raises(SystemExit):
        finish()
    assert GenerationRun.objects.get().failure == "interrupted"


def test_server_that_is_down_is_unreachable(settings, finish):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.MODEL_API_URL = f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1"
        assert finish().message == "Mnemo could not reach the AI model."


def test_run_with_no_model_says_so(finish):
    assert finish().message == "No AI model is set up on this Mnemo."


def test_input_past_the_limit_is_not_sent(model, finish):
    run = finish(Question(source="x" * 200_000, question=""))
    assert (run.failure, model.requests) == ("too_large", [])


def test_daily_cap_is_per_learner_and_lifts_at_their_four_o_clock(
    model, settings, finish, learner, other_learner, now, time_machine
):
    settings.MODEL_DAILY_CAP = 2
    learner.time_zone = "Asia/Tokyo"
    learner.save()
    model.always(ANSWER)
    assert [finish().failure for _ in range(3)] == ["", "", "daily_cap"]
    assert finish(owner=other_learner).succeeded
    time_machine.move_to(datetime(2026, 3, 2, 18, 59, tzinfo=UTC))
    assert finish().failure == "daily_cap"
    time_machine.move_to(datetime(2026, 3, 2, 19, 0, tzinfo=UTC))
    assert finish().succeeded
    assert len(model.requests) == 4


def echo(status):
    return lambda request: http_error(status, f"{request.path} {request.headers} hunter/2")


@pytest.mark.parametrize("status", [200, 400, 401, 429, 500])
def test_no_key_reaches_the_database_or_a_log(model, settings, finish, caplog, status):
    caplog.set_level(logging.DEBUG)
    address = model.url.replace("//", "//operator:hunter%2F2@")
    settings.MODEL_API_URL = f"{address}/path-key-0123456789?key=query-key"
    model.queue(echo(status))
    finish()
    assert model.requests[0].path == "/v1/path-key-0123456789/chat/completions?key=query-key"
    basic = model.requests[0].headers["authorization"].split()[1]
    kept = serializers.serialize("json", GenerationRun.objects.all()) + caplog.text
    assert [key for key in (basic, "hunter", "path-key", "query-key") if key in kept] == []


def test_providers_error_is_kept_for_the_operator_without_the_key(model, finish):
    model.queue(http_error(400, f"No such model for {KEY}"))
    assert finish().detail == 'HTTP 400: {"error": {"message": "No such model for [hidden]"}}'
    assert model.requests[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("key", ["sk-pasted\nsecret", "sk-pasted…secret"])
def test_key_that_cannot_be_a_header_is_not_quoted(model, settings, finish, key):
    settings.MODEL_API_KEY = key
    run = finish()
    assert run.failed
    assert "secret" not in serializers.serialize("json", [run])


def test_placeholder_key_does_not_garble_a_reply(model, settings, finish, delivered):
    settings.MODEL_API_KEY = "then"
    model.queue(ANSWER)
    finish()
    assert delivered() == "Athens"
