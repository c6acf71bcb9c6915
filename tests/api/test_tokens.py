import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.test import Client
from django.urls import reverse

from apps.accounts.operations import forget_learner
from apps.api.models import Token
from apps.api.tokens import forms
from mnemo.cli import dispatch
from tests.api.programs import Miner, problem
from tests.downloads import download

PAGE = "/settings/tokens/"
SECRET = re.compile(r"mnemo_[0-9a-f]{64}")


def status_with(secret):
    return Client().get("/api/v1/decks", headers={"Authorization": f"Bearer {secret}"}).status_code


@pytest.fixture
def token_command(learner, capsys, monkeypatch):
    monkeypatch.setattr("apps.accounts.commands.migrate_if_needed", lambda: None)

    def run(*words):
        dispatch(["token", "--user", learner.email, *words])
        return capsys.readouterr().out

    return run


def test_a_token_is_shown_once_and_works_until_it_is_revoked(learner_client, now):
    assert PAGE in learner_client.get("/settings/").text
    made = learner_client.post(PAGE, {"name": "Yomitan"})
    [secret] = SECRET.findall(made.text)
    assert "no-store" in made["Cache-Control"]
    assert not SECRET.search(learner_client.get(PAGE).text)
    assert status_with(secret) == 200
    learner_client.post(reverse("api:revoke", args=[Token.objects.get().uuid]))
    assert status_with(secret) == 401


def test_reloading_the_page_makes_no_second_token(learner_client):
    learner_client.post(PAGE, {"name": "Yomitan"})
    again = learner_client.post(PAGE, {"name": "Yomitan"}).text
    assert "There is a token called “Yomitan” already" in again
    assert (Token.objects.count(), SECRET.search(again)) == (1, None)


def test_the_page_says_when_a_token_was_last_used(learner_client, learner, script, time_machine):
    learner.time_zone = "Asia/Tokyo"
    learner.save()
    assert "Never used." in learner_client.get(PAGE).text
    for wait, shown in [(0, "21:00"), (59, "21:00"), (61, "21:02")]:
        time_machine.shift(timedelta(seconds=wait))
        script.get("decks")
        assert f"Last used 2 Mar 2026, {shown}." in learner_client.get(PAGE).text


def test_the_secret_is_in_no_row_export_or_log(learner_client, deck, caplog):
    fields = {"name": "Yomitan", "csrfmiddlewaretoken": "of one page"}
    [secret] = SECRET.findall(learner_client.post(PAGE, fields).text)
    digest = Token.objects.get().digest
    Client().get("/api/v1/nothing", headers={"Authorization": f"Bearer {secret}"})
    exported = b"".join(download(learner_client, "/export/account/json/")).decode()
    assert "Hund" in exported
    assert "/api/v1/nothing" in caplog.text
    kept = repr([*Token.objects.values(), dict(learner_client.session), learner_client.cookies])
    assert secret[6:] not in kept + exported + caplog.text
    assert digest not in exported
    assert status_with(digest) == 401


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_closed_account_has_no_working_token(learner, script, now, is_erased):
    miner = Miner(learner)
    if is_erased:
        forget_learner(learner=learner, now=now)
    else:
        learner.is_active = False
        learner.save()
    assert problem(script.send("GET", "decks")) == (401, "unauthorised")
    assert miner.refusal("deckNames") == "valid api key must be provided"


def test_the_command_prints_a_token_alone_and_lists_and_revokes(token_command, now):
    first, second = token_command(), token_command("--read-only")
    assert all(re.fullmatch(f"{SECRET.pattern}\n", each) for each in (first, second))
    assert status_with(first.strip()) == 200
    listed = [json.loads(line) for line in token_command("--list").splitlines()]
    assert [(each["name"], each["read_only"], each["last_used_at"]) for each in listed] == [
        ("Command line 1", False, "2026-03-02T12:00:00Z"),
        ("Command line 2", True, None),
    ]
    token_command("--revoke", "Command line 1")
    assert [status_with(each.strip()) for each in (first, second)] == [401, 200]


def test_the_command_refuses_in_a_sentence(token_command, learner, monkeypatch):
    monkeypatch.setattr(forms, "MAX_TOKENS", 1)
    with pytest.raises(CommandError, match="at most 100 characters"):
        token_command("--name", "a" * 101)
    token_command("--name", "Backup")
    with pytest.raises(CommandError, match="room for 1 tokens"):
        token_command()
    with pytest.raises(CommandError, match="no token of that name"):
        token_command("--revoke", "Other")
    learner.is_active = False
    learner.save()
    with pytest.raises(CommandError, match="switched off"):
        token_command()
