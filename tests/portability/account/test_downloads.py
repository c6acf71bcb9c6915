"""The Settings page, the Import page and the two commands."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connections
from django.utils import timezone

from apps.memory.schedulers import Rating
from apps.portability.account.catalogue import EXPORTED
from apps.portability.account.downloads import DOWNLOADS
from tests.downloads import download
from tests.factories import card_of, make_deck, review
from tests.portability.account.files import export, restore
from tests.worker import run_jobs


def downloaded(client, kind):
    address = f"/export/account/{kind}/"
    assert address in client.get("/settings/").text
    response = download(client, address)
    return response, b"".join(response)


def uploaded(client, data):
    return client.post("/import/", {"file": SimpleUploadedFile("mnemo.json", data)}, follow=True)


def test_a_download_is_restored_through_the_import_page(full, learner_client, other_learner):
    response, data = downloaded(learner_client, "json")
    assert response["Content-Disposition"] == 'attachment; filename="mnemo-2026-03-02.json"'
    learner_client.force_login(other_learner)
    preview = uploaded(learner_client, data)
    assert "A whole Mnemo account" in preview.text
    address = preview.request["PATH_INFO"]
    learner_client.post(address, {"start": ""})
    run_jobs()
    assert "Your account is restored" in learner_client.get(address).text
    assert other_learner.events.count() == full.events.count()


def test_the_preview_says_when_the_account_is_not_empty(learner, learner_client):
    make_deck(learner)
    assert (
        "only be restored into an empty account" in uploaded(learner_client, export(learner)).text
    )


def test_the_commands_carry_an_account_over(learner, other_learner, tmp_path, now):
    make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    file, out = tmp_path / "all.json", StringIO()
    call_command("export", user=learner.email, format="json", output=file)
    with pytest.raises(CommandError, match="leave out --deck"):
        call_command("import", file, user=other_learner.email, deck="X")
    call_command("import", file, user=other_learner.email, json=True, stdout=out)
    assert json.loads(out.getvalue()) == {
        **{"decks": ["German"], "items": 3, "cards": 3, "reviews": 1},
        **{"media": 0, "duplicates": 0, "skipped": []},
    }


def test_the_zip_has_every_table_and_the_media_and_no_formula(full, learner_client):
    make_deck(full, {"=1+1": "@SUM(A1)"}, name="-2")
    archive = ZipFile(BytesIO(downloaded(learner_client, "csv")[1]))
    picture = "media/00000000-0000-0000-0000-0000005ec2e7.png"
    assert sorted(archive.namelist()) == sorted([picture, *(f"{name}.csv" for name in EXPORTED)])
    assert archive.read(picture) == b"SECRET"

    def last_row(table):
        return [*csv.DictReader(StringIO(archive.read(f"{table}.csv").decode("utf-8-sig")))][-1]

    item = last_row("content.item")
    assert [item["front"], item["back"]] == ["'=1+1", "'@SUM(A1)"]
    assert last_row("content.deck")["name"] == "'-2"


def test_settings_offer_the_anki_package(learner, learner_client):
    make_deck(learner)
    assert "collection.anki2" in ZipFile(BytesIO(downloaded(learner_client, "apkg")[1])).namelist()


@pytest.mark.django_db(transaction=True)
def test_an_answer_during_a_download_neither_waits_nor_spoils_the_file(learner, other_learner):
    def answer():
        review(card_of(learner, "Hund"), Rating.GOOD, timezone.now())
        connections.close_all()

    def progress(step, done):
        if not answered:
            answered.append(elsewhere.submit(answer).result())

    make_deck(learner)
    file, answered = BytesIO(), []
    with ThreadPoolExecutor() as elsewhere:
        DOWNLOADS["json"].write(learner, file, timezone.now(), progress)
    assert restore(other_learner, file.getvalue()).reviews == 0
    assert learner.events.count() == 1
