"""Walks every route as a stranger and as another learner."""

import re
from uuid import UUID, uuid4

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.urls.converters import UUIDConverter

from apps.api.ankiconnect.actions import ACTIONS
from apps.api.urls import v1
from apps.classes.models import Share, Team
from apps.content.models import Deck
from tests.api.programs import Miner, Script, as_data, note, problem, sound
from tests.classes.world import add_pupil
from tests.routes import all_ids, is_found, likeliest_first, routes, urls
from tests.world import own_models, populate

PUBLIC = {
    "accounts:password_reset",
    "accounts:choose_password",
    "accounts:login",
    "accounts:signup",
    "admin_console:health",
    "classes:enter_code",
    "board:today",
    "help",
    "help_page",
    "board:service_worker",
    "board:offline_today",
    "board:offline_player",
}
# Open to whoever holds the token in the address, and 404 to everyone else.
BY_TOKEN = {
    "board:stop_reminders",
    "classes:shared",
    "classes:copy",
    "classes:join",
    "classes:flip",
    "classes:shared_media",
}
NOBODYS = UUID(int=0)


def all_rows():
    return {(model, repr(row)) for model in own_models() for row in model.objects.values_list()}


def logged_in(learner):
    client = Client()
    client.force_login(learner)
    return client


@pytest.fixture
def owner_client(learner, now):
    populate(learner)
    add_pupil(learner)
    return logged_in(learner)


def test_a_stranger_is_sent_to_log_in(client, db):
    for name, converters in routes():
        url = next(urls(name, converters, [("", NOBODYS)]))
        for response in (client.get(url), client.post(url)):
            if name in BY_TOKEN:
                assert response.status_code == 404, name
            else:
                assert response.get("Location", "").startswith("/login/") != (name in PUBLIC), name


@pytest.mark.parametrize("name", ["classes:shared", "classes:copy", "classes:flip"])
def test_an_outsider_finds_nothing_that_is_private_or_for_a_team(
    owner_client, other_learner, client, name
):
    for_a_team = Share.objects.exclude(membership=None).get().token
    assert is_found(owner_client, reverse(name, args=[for_a_team]))
    ids = Deck.objects.values_list("uuid", flat=True)
    for outsider in (client, logged_in(other_learner)):
        for token in (for_a_team, Team.objects.get(is_class=False).token, *ids):
            url = reverse(name, args=[token])
            expected = 302 if outsider is client and token == for_a_team else 404
            assert {outsider.get(url).status_code, outsider.post(url).status_code} == {expected}


def test_a_learner_is_kept_out_of_django_admin(learner_client):
    assert learner_client.get("/admin/accounts/learner/").url.startswith("/admin/login/")


@pytest.mark.one_database
def test_another_learner_can_neither_read_nor_change_anything(owner_client, learner, other_learner):
    ids, owners_rows = all_ids(), all_rows()
    owners_rows = {row for row in owners_rows if other_learner.email not in row[1]}
    intruder = logged_in(other_learner)

    for name, converters in routes():
        if name == "classes:shared_media":
            continue  # A link's token opens it, which tests/classes tries.
        if name.startswith("admin_console:"):
            continue  # It reaches everyone's rows by design, and its lock has tests of its own.
        if any(isinstance(converter, UUIDConverter) for converter in converters.values()):
            # An address that works for its owner proves that the 404 is about ownership.
            url = next((u for u in urls(name, converters, ids) if is_found(owner_client, u)), None)
            assert url, f"No tests/<app>/world.py makes a row that {name} accepts."
            statuses = {intruder.get(url).status_code, intruder.post(url).status_code}
            assert statuses - {405} == {404}, name
        elif name != "accounts:logout":
            url = next(urls(name, converters, ids))
            for deck in ["", *learner.decks.values_list("uuid", flat=True)]:
                fields = {"deck": deck, "q": "secret"}
                for response in (intruder.get(url, fields), intruder.post(url, fields)):
                    assert b"SECRET" not in b"".join(response), name

    assert owners_rows <= all_rows()


def api_operations():
    """The method and the address of each, with its ids still to be filled in."""
    paths = Client().get("/api/v1/openapi.json").json()["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def api_addresses(path, ids):
    parameter = re.search(r"{(\w+)}", path)
    values = likeliest_first(ids, parameter[1]) if parameter else [""]
    return [re.sub(r"{\w+}", str(value), path) for value in values]


def api_bodies(learner, now):
    """For the routes that need one. Each names the learner's rows."""
    deck, card = learner.decks.earliest("id").uuid, learner.cards.earliest("id").uuid
    answer = {"id": uuid4(), "card": card, "answered_at": now.isoformat(), "rating": 1}
    return {
        "POST /api/v1/items": {"deck": deck, "front": "a", "back": "b"},
        "POST /api/v1/notes": {"deck": deck, "fields": {"Front": "a"}},
        "POST /api/v1/answers": answer,
        "PATCH /api/v1/notes/{item_id}": {"fields": {}},
    }


def works_for(script, method, url, body):
    with transaction.atomic():
        status = script.send(method, url, body).status_code
        transaction.set_rollback(True)
    return status < 300


def test_the_api_lets_in_neither_a_stranger_nor_a_cookie(learner_client):
    described = {path.replace("{", "<").replace("}", ">") for _, path in api_operations()}
    served = {f"/api/v1/{route.pattern}" for route in v1}
    assert served - described == {"/api/v1/", "/api/v1/openapi.json"}
    for visitor in (Client(), learner_client):
        for method, path in api_operations():
            [url] = api_addresses(path, [("", NOBODYS)])
            assert problem(visitor.generic(method, url)) == (401, "unauthorised"), path
        for action in [*ACTIONS, "multi"]:
            reply = visitor.post("/api/ankiconnect/", {"action": action}, "application/json").json()
            assert reply == {"result": None, "error": "valid api key must be provided"}


def test_a_read_only_token_is_refused_every_write(learner):
    reader = Script(learner, read_only=True)
    for method, path in api_operations():
        reply = reader.send(method, *api_addresses(path, [("", NOBODYS)]))
        assert (reply.status_code == 403) == (method != "GET"), (method, path)


def test_another_learners_token_can_neither_read_nor_change_anything(
    owner_client, learner, other_learner, now
):
    owner, bodies, ids = Script(learner), api_bodies(learner, now), all_ids()
    owners_rows = {row for row in all_rows() if other_learner.email not in row[1]}
    intruder = Script(other_learner)
    intruder.client.cookies = owner_client.cookies

    for method, path in api_operations():
        name = f"{method} {path}"
        if "{" in path or name in bodies:
            body, addresses = bodies.get(name, {}), api_addresses(path, ids)
            url = next((each for each in addresses if works_for(owner, method, each, body)), None)
            assert url, f"No tests/<app>/world.py makes a row that {name} accepts."
            assert problem(intruder.send(method, url, body)) == (404, "not_found"), name
        else:
            for query in ("", "q=secret", f"deck={learner.decks.earliest('id').uuid}"):
                assert b"SECRET" not in intruder.send(method, f"{path}?{query}").content, name

    assert owners_rows <= all_rows()


def test_ankiconnect_shows_and_changes_nothing_of_another_learner(
    owner_client, learner, other_learner
):
    item = learner.items.filter(kind="word").earliest("id")
    params = {
        **{"query": "secret", "deck": "Mine", "modelName": "Basic", "tags": "taken"},
        **{"filename": "a.wav", "data": as_data(sound())},
        "notes": list(learner.items.values_list("number", flat=True)),
        "cards": list(learner.cards.values_list("id", flat=True)),
        "note": {"id": item.number, "fields": {"Back": "taken"}},
    }
    assert "SECRET" in str(Miner(learner)("notesInfo", **params))
    owners_rows = {row for row in all_rows() if other_learner.email not in row[1]}
    intruder = Miner(other_learner)
    for action in ACTIONS:
        reply = intruder.send({"action": action, "params": params, "key": intruder.key})
        assert "SECRET" not in str(reply), action
    assert intruder("findNotes", query="") == intruder("findCards", query="") == []
    digest = learner.media.earliest("id").digest
    files = f'<img src="SECRET.png"><img src="{digest.hex}.png">'
    intruder("addNote", note=note("a", files, deck="Mine"))
    assert not other_learner.items.get().attachments.exists()
    assert owners_rows <= all_rows()
