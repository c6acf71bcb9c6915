from django.template import Context, Template
from django.urls import reverse

from apps.accounts.models import Learner
from apps.jobs.failures import OUT_OF_ROOM, Cause
from apps.jobs.models import Job
from apps.jobs.operations import fail_job
from tests.jobs.scripts import job_about, job_url
from tests.llm.jobs import ANSWER
from tests.scripted_model import http_error
from tests.worker import run_jobs


def render(source, **context):
    return Template("{% load llm %}" + source).render(Context(context))


def test_setup_note_says_what_needs_a_model():
    page = render('{% ai_setup_note "Suggesting words" %}')
    assert "Suggesting words needs an AI model" in page
    assert "OPENAI" not in page


def test_badge_stays_and_the_note_goes_once_there_is_a_model(model):
    assert render("{% ai_setup_note %}").strip() == ""
    assert ">AI<" in render("{% ai_badge %}")


def test_status_tag_waits_then_offers_retry_then_shows_nothing(model, start, finish):
    model.queue(http_error(429), ANSWER, ANSWER)
    failed, succeeded, waiting = (
        render('{% run_status run "Reading…" %}', run=run) for run in (finish(), finish(), start())
    )
    assert ("Reading…" in waiting, "every 1s" in waiting, "Retry" in waiting) == (True, True, False)
    assert ("is busy" in failed, "every 1s" in failed, "Retry" in failed) == (True, False, True)
    assert succeeded.strip() == ""


def test_polling_redraws_the_page_or_fragment_when_the_run_ends(model, start, learner_client):
    model.queue(ANSWER)
    url = job_url("progress", start())
    assert "<progress" in learner_client.get(url).text
    assert "HX-Trigger" not in learner_client.get(f"{url}?fragment")
    run_jobs()
    assert learner_client.get(url)["HX-Refresh"] == "true"
    assert "job-changed" in learner_client.get(f"{url}?fragment")["HX-Trigger"]


def test_a_cancelled_run_says_so(model, start, learner_client):
    run = start()
    learner_client.post(job_url("cancel", run))
    run.refresh_from_db()
    assert "cancelled before the AI model answered" in render('{% run_status run "" %}', run=run)


def test_a_run_that_met_a_full_disk_says_so(model, start, now):
    run = start()
    fail_job(job=job_about(run), cause=Cause.NO_ROOM, reason=OUT_OF_ROOM, now=now)
    assert "ran out of room" in render('{% run_status run "" %}', run=run)


def test_a_failed_run_whose_job_has_gone_can_be_retried(model, finish, learner_client, delivered):
    model.queue(http_error(500), ANSWER)
    run = finish()
    Job.objects.all().delete()
    pages = [render('{% run_status run "" %}', run=run) for _ in range(2)]
    assert (pages[0], Job.objects.count()) == (pages[1], 1)
    assert ("had a fault" in pages[0], job_url("retry", run) in pages[0]) == (True, True)
    learner_client.post(job_url("retry", run))
    run_jobs()
    assert delivered() == "Athens"


def test_admin_shows_and_finds_runs_but_cannot_touch_them(model, finish, client):
    model.queue(ANSWER)
    run = finish()
    client.force_login(Learner.objects.create_superuser("operator@example.com"))
    runs = reverse("admin:llm_generationrun_changelist")
    queries = ["learner@example.com", str(run.uuid), "nothing"]
    assert [client.get(runs, {"q": q}).context["cl"].result_count for q in queries] == [1, 1, 0]
    assert "Athens is the capital" in client.get(f"{runs}{run.pk}/change/").text
    for action in ("add/", f"{run.pk}/change/", f"{run.pk}/delete/"):
        assert client.post(runs + action).status_code == 403
