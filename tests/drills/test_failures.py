"""However the gateway fails, the answer is saved, with Retry and a way to go on without it."""

from datetime import timedelta

import pytest
from django.test import override_settings
from django.urls import reverse
from django.utils.html import escape, strip_tags

from apps.jobs.operations import claim_job
from tests.drills.scripts import sentence_of, start
from tests.jobs.scripts import job_about, job_url
from tests.scripted_model import Http, completion, http_error
from tests.sessions import answer, current
from tests.tracks.factories import make_area, make_track
from tests.worker import run_jobs

REPLIES = {
    "rate_limit": [http_error(429)],
    "provider_error": [http_error(503)],
    "bad_key": [http_error(401)],
    "rejected": [http_error(404)],
    "too_large": [http_error(413)],
    "not_a_model": [Http(body="<html>Log in</html>", content_type="text/html")],
    "refusal": [completion(None, refusal="No.")],
    "truncated": [completion('{"is_tr', finish_reason="length")],
    "invalid": ["Looks good to me!", "It really does."],
}
SETTINGS = {
    "daily_cap": {"MODEL_DAILY_CAP": 1},
    "not_configured": {"MODEL_API_URL": ""},
    "timeout": {"MODEL_TIMEOUT": 0.05},
}


@pytest.fixture
def attempt(track, teacher, now):
    session = start(track, prompts=1)
    sentence_of(session)
    return answer(session, {"answer": "Kaffee trinke ich."})


@pytest.fixture
def assert_recovers(attempt, learner_client):
    def assert_recovers(failure):
        run = attempt.journal_entry.judge_run
        run.refresh_from_db()
        url = attempt.exercise.session.get_absolute_url()
        page = strip_tags(learner_client.get(url).text)
        assert run.failure == failure
        for words in ("Kaffee trinke ich.", escape(run.message), "Retry", "Grade it myself"):
            assert words in page

        learner_client.post(job_url("retry", run))
        run_jobs()
        assert "The sentence is correct." in learner_client.get(url).text

    return assert_recovers


@pytest.mark.parametrize("failure", REPLIES)
def test_a_bad_reply(teacher, assert_recovers, failure):
    teacher.queue(*REPLIES[failure])
    run_jobs()
    assert_recovers(failure)


@pytest.mark.parametrize("failure", SETTINGS)
def test_a_limit_or_a_missing_model(teacher, assert_recovers, monkeypatch, failure):
    with monkeypatch.context() as patch, override_settings(**SETTINGS[failure]):
        patch.setattr(teacher, "answer", lambda request: Http(delay=5))
        run_jobs()
    assert_recovers(failure)


def test_a_dead_worker(attempt, assert_recovers, learner_client, time_machine, now):
    run = attempt.journal_entry.judge_run
    claim_job(job=job_about(run), process="host:1", now=now)
    time_machine.shift(timedelta(seconds=25))
    learner_client.get(job_url("progress", run))
    assert_recovers("interrupted")


def test_built_in_sentences_are_not_offered_when_there_are_none(learner, model, learner_client):
    track = make_track(learner, language="de")
    make_area(track, {"die Steuer": "tax"})
    model.queue(http_error(400))
    session = start(track)
    current(session)
    run_jobs()
    page = learner_client.get(session.get_absolute_url()).text
    assert "Retry" in page
    assert "built-in" not in page


def test_when_no_sentence_can_be_written_the_built_in_ones_take_over(track, model, learner_client):
    model.queue(http_error(429))
    session = start(track)
    current(session)
    run_jobs()
    page = learner_client.get(session.get_absolute_url()).text
    assert "Retry" in page
    assert "Carry on with built-in sentences" in page

    learner_client.post(reverse("drills:built_in", args=[session.uuid]))
    assert current(session).content["sentence_key"].startswith("present-")
