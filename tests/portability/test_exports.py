"""Downloads that the worker builds."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.jobs.models import Job, StoredFile
from apps.jobs.operations import cancel_job
from apps.jobs.tasks import purge
from apps.jobs.work import Work
from apps.memory.operations.binning import delete_deck
from tests.downloads import download
from tests.factories import make_deck
from tests.worker import run_jobs

ACCOUNT = "/export/account/json/"


def test_a_second_click_joins_the_export_and_a_later_one_replaces_it(learner_client, learner):
    first = learner_client.get(ACCOUNT).url
    assert learner_client.get(ACCOUNT).url == first
    assert "<progress" in learner_client.get(first).text
    run_jobs()
    make_deck(learner, name="Added since")

    assert b"Added since" in b"".join(download(learner_client, ACCOUNT))
    assert "no longer kept" in learner_client.get(first, follow=True).text
    assert StoredFile.objects.count() == 1


def test_settings_list_a_download_for_a_day(now, learner_client, time_machine):
    address = download(learner_client, ACCOUNT).request["PATH_INFO"]
    assert address in learner_client.get("/settings/").text
    time_machine.shift(timedelta(hours=25))
    assert address not in learner_client.get("/settings/").text
    assert learner_client.get(address).status_code == 404
    purge()
    assert not StoredFile.objects.exists()


def test_a_failure_is_told_and_can_be_retried(learner_client, monkeypatch):
    page = learner_client.get(ACCOUNT).url
    with monkeypatch.context() as patch:
        patch.setattr("apps.portability.account.exporting.json_file.without_nul", None)
        with pytest.raises(TypeError):
            run_jobs()
    assert "Something went wrong" in learner_client.get(page).text
    assert not StoredFile.objects.exists()

    learner_client.post(reverse("jobs:retry", args=[Job.objects.get().uuid]))
    run_jobs()
    assert "Your download is ready" in learner_client.get(page, follow=True).text


def test_deleting_a_deck_calls_off_its_export(learner_client, learner):
    deck = make_deck(learner)
    page = learner_client.get(f"/export/{deck.uuid}.apkg").url
    delete_deck(deck=deck, now=timezone.now())
    run_jobs()
    assert "This was cancelled." in learner_client.get(page).text
    assert not StoredFile.objects.exists()


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_a_large_decks_text_is_the_same_from_the_worker(
    learner_client, learner, monkeypatch, extension
):
    address = f"/export/{make_deck(learner).uuid}.{extension}"
    at_once = learner_client.get(address)
    monkeypatch.setattr("apps.portability.exports.queries.MAX_SMALL_DECK_ITEMS", 2)
    built = download(learner_client, address)
    assert Job.objects.get().status == "done"
    assert b"".join(built) == at_once.content
    assert built["Content-Disposition"] == at_once["Content-Disposition"]


@pytest.mark.django_db(transaction=True)
def test_progress_is_saved_and_a_cancellation_heard_from_within_the_snapshot(
    learner_client, learner, monkeypatch
):
    def cancelled_halfway(work, step, done=None):
        report(work, step, done)
        if done and done > 0.4:
            cancel_job(job=Job.objects.get(), now=timezone.now())

    report = Work.progress
    monkeypatch.setattr(Work, "progress", cancelled_halfway)
    monkeypatch.setattr("apps.jobs.work.SECONDS_BETWEEN_REPORTS", 0)
    make_deck(learner)
    learner_client.get(ACCOUNT)
    run_jobs()
    job = Job.objects.get()
    assert (job.status, job.step) == ("cancelled", "Writing the file")
    assert 0.4 < job.progress < 0.8
    assert not StoredFile.objects.exists()
