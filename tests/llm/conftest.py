import pytest
from django.utils import timezone

from apps.llm.operations import start_run, start_transcription
from tests.llm.jobs import FIND_QUOTE, MEMO, QUESTION
from tests.worker import run_jobs


@pytest.fixture(autouse=True)
def _example_jobs(settings):
    settings.MODEL_JOBS = ["tests.llm.jobs.FIND_QUOTE", "tests.llm.jobs.MEMO"]


@pytest.fixture
def start(learner):
    def start(data=QUESTION, owner=learner):
        return start_run(job=FIND_QUOTE, data=data, owner=owner, now=timezone.now())

    return start


@pytest.fixture
def finish(start):
    """Starts a run, lets the worker at it, and returns it as stored."""

    def finish(*args, **kwargs):
        run = start(*args, **kwargs)
        run_jobs()
        run.refresh_from_db()
        return run

    return finish


@pytest.fixture
def transcribe(learner):
    def transcribe():
        run = start_transcription(job=MEMO, owner=learner, now=timezone.now())
        run_jobs()
        run.refresh_from_db()
        return run

    return transcribe


@pytest.fixture
def delivered(learner):
    def delivered():
        learner.refresh_from_db()
        return learner.display_name

    return delivered
