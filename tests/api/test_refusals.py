"""Whichever part of Mnemo refuses a request, the error has its one shape."""

import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from apps.accounts.models import Learner
from apps.api import access
from tests.api.programs import Miner, Script, note, problem
from tests.factories import make_deck
from tests.full_disk import writes_refused

NOBODYS = "00000000-0000-0000-0000-000000000000"


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "/api", None, (404, "not_found")),
        ("GET", "/api/v1", None, (404, "not_found")),
        ("GET", "/api/v1/", None, (404, "not_found")),
        ("GET", "/api/v1/docs", None, (404, "not_found")),
        ("POST", "decks/", {}, (404, "not_found")),
        ("GET", "decks/1", None, (422, "invalid")),
        ("GET", "items?query=dog", None, (422, "invalid")),
        ("DELETE", f"decks/{NOBODYS}", None, (404, "not_found")),
        ("PUT", "decks", {}, (405, "method_not_allowed")),
        ("POST", "decks", b"{", (400, "bad_request")),
        ("POST", "decks", b"[" * 5000, (400, "bad_request")),
        ("POST", "decks", b'{"name": "caf\xe9"}', (400, "bad_request")),
        ("POST", "decks", rb'{"name": "\ud800"}', (400, "bad_request")),
        ("POST", "decks", {"name": "a\x00"}, (422, "invalid")),
        ("POST", "decks", None, (422, "invalid")),
        ("POST", "decks", [], (422, "invalid")),
        ("POST", "decks", {"name": "A", "colour": "red"}, (422, "invalid")),
        ("POST", "media", {}, (422, "invalid")),
        ("GET", "items?limit=201", None, (422, "invalid")),
        ("GET", "items?q=%00", None, (422, "invalid")),
        ("GET", "items?q=(", None, (422, "invalid")),
        ("POST", "decks", b"0," * 200_001, (413, "too_large")),
        ("PATCH", f"items/{NOBODYS}", b" " * 5_000_001, (413, "too_large")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_request_gets_json_and_no_redirect(script, method, path, body, expected):
    response = script.send(method, path, body)
    assert problem(response) == expected
    assert response["Access-Control-Allow-Origin"] == "*"


def test_an_error_names_the_fields_at_fault(script, deck):
    body = {"deck": "German", "front": "a", "tags": ["a" * 101]}
    assert list(script.send("POST", "items", body).json()["error"]["fields"]) == ["deck", "tags.0"]
    assert script.send("POST", "items", {"deck": deck.uuid, "front": "a"}).json()["error"] == {
        "code": "invalid",
        "message": "back: This field is required.",
        "fields": {"back": "This field is required."},
    }


def test_text_that_only_spells_an_escaped_nul_is_taken(script):
    assert script.post("decks", name=r"\u0000")["name"] == r"\u0000"


def test_a_wrong_method_is_told_the_right_ones(script):
    assert set(script.send("PUT", "decks")["Allow"].split(", ")) == {"GET", "POST"}


def test_other_middleware_refuses_in_the_same_shape(script, settings):
    get = script.client.get
    assert problem(get("/api/v1/decks", headers={"Host": "elsewhere.example"}))[0] == 400
    assert problem(get("/api/v1/decks", headers={"Mnemo-Learner": NOBODYS}))[0] == 401
    assert problem(get("/api/v1/decks", headers={"Transfer-Encoding": "chunked"}))[0] == 411
    settings.SECURE_SSL_REDIRECT = True
    assert "https://" in get("/api/v1/decks").json()["error"]["message"]
    assert get("/api/v1/decks", secure=True).status_code == 200


@pytest.mark.parametrize(
    ("error", "expected"), [(OperationalError, (503, "busy")), (KeyError, (500, "server_error"))]
)
def test_a_fault_of_the_server_has_the_shape_too(learner, error, expected):
    options = {"raise_request_exception": False}
    script, miner = Script(learner, **options), Miner(learner, **options)
    with patch("apps.api.access.note_use", side_effect=error("SECRET")):
        assert problem(script.send("GET", "decks")) == expected
        assert "SECRET" not in miner.refusal("deckNames")


def test_requests_are_limited_for_each_learner(
    script, learner, other_learner, monkeypatch, time_machine
):
    monkeypatch.setattr(access, "REQUESTS", replace(access.REQUESTS, limit=2))
    miner = Miner(learner)
    script.get("decks")
    miner("version")
    refused = script.send("GET", "decks")
    assert (problem(refused), refused["Retry-After"]) == ((429, "too_many_requests"), "60")
    assert miner.refusal("version") == "You can send 2 requests a minute. Try again later."
    Script(other_learner).get("decks")
    time_machine.shift(timedelta(seconds=60))
    script.get("decks")


@pytest.mark.django_db(transaction=True)
def test_an_import_that_is_half_saved_is_neither_shown_nor_disturbed(learner, monkeypatch):
    script, miner = Script(learner), Miner(learner)
    monkeypatch.setattr(access, "HOLD_WAIT_SECONDS", 0)
    Learner.objects.update(held_at=timezone.now())
    for refused in (script.send("GET", "decks"), script.send("DELETE", f"items/{NOBODYS}")):
        assert (problem(refused), refused["Retry-After"]) == ((503, "busy"), "2")
    assert miner.refusal("deckNames").startswith("An import is being saved")


@pytest.mark.django_db(transaction=True)
def test_on_a_full_disk_a_program_can_read_and_is_told_why_it_cannot_write(
    learner, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    options = {"raise_request_exception": False}
    script, miner = Script(learner, **options), Miner(learner, **options)
    make_deck(learner)
    with writes_refused():
        assert script.get("items")["count"] == 3
        assert problem(script.send("POST", "decks", {"name": "French"})) == (507, "no_room")
        assert "no room" in miner.refusal("addNote", note=note())


@pytest.mark.parametrize("path", ["/api/ankiconnect/", "/api/ankiconnect", "/api/v1/decks"])
def test_a_public_site_may_call_a_server_at_home(client, path):
    headers = {
        "Origin": "https://player.example",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
        "Access-Control-Request-Private-Network": "true",
    }
    reply = client.options(path, headers=headers)
    assert (reply.status_code, reply["Access-Control-Allow-Origin"]) == (204, "*")
    assert reply["Access-Control-Allow-Private-Network"] == "true"
    assert reply["Access-Control-Allow-Headers"] == "Authorization, Content-Type, *"
    assert "Access-Control-Allow-Credentials" not in reply


def test_pages_take_no_token_and_are_open_to_no_other_site(script):
    reply = script.client.get("/library/")
    assert reply.url.startswith("/login/")
    assert "Access-Control-Allow-Origin" not in reply


def test_anyone_may_read_the_description(db):
    assert "/api/v1/answers" in Client().get("/api/v1/openapi.json").json()["paths"]


def test_a_process_that_serves_only_pages_never_loads_the_api():
    program = (
        "import sys; from mnemo.serving.web import load; load(); "
        "print([name in sys.modules for name in ('apps.api.middleware', 'ninja')])"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[True, False]\n", run.stderr
