"""Walks every route as a stranger and as another learner."""

from uuid import UUID

import pytest
from django.test import Client
from django.urls import reverse
from django.urls.converters import UUIDConverter

from apps.content.models import Deck
from apps.library.models import Share, Team
from tests.routes import all_ids, is_found, routes, urls
from tests.world import own_models, populate

PUBLIC = {
    "accounts:password_reset",
    "accounts:choose_password",
    "accounts:login",
    "accounts:signup",
    "admin_console:health",
    "board:service_worker",
    "board:offline_today",
    "board:offline_player",
}
# Open to whoever holds the token in the address, and 404 to everyone else.
BY_TOKEN = {"library:shared", "library:copy", "library:join"}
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
    return logged_in(learner)


def test_a_stranger_is_sent_to_log_in(client, db):
    for name, converters in routes():
        url = next(urls(name, converters, [("", NOBODYS)]))
        for response in (client.get(url), client.post(url)):
            if name in BY_TOKEN:
                assert response.status_code == 404, name
            else:
                assert response.get("Location", "").startswith("/login/") != (name in PUBLIC), name


@pytest.mark.parametrize("name", ["library:shared", "library:copy"])
def test_an_outsider_finds_nothing_that_is_private_or_for_a_team(
    owner_client, other_learner, client, name
):
    for_a_team = Share.objects.exclude(membership=None).get().token
    assert is_found(owner_client, reverse(name, args=[for_a_team]))
    ids = Deck.objects.values_list("uuid", flat=True)
    for outsider in (client, logged_in(other_learner)):
        for token in (for_a_team, Team.objects.get().token, *ids):
            url = reverse(name, args=[token])
            assert {outsider.get(url).status_code, outsider.post(url).status_code} == {404}


def test_a_learner_is_kept_out_of_django_admin(learner_client):
    assert learner_client.get("/admin/accounts/learner/").url.startswith("/admin/login/")


@pytest.mark.one_database
def test_another_learner_can_neither_read_nor_change_anything(owner_client, learner, other_learner):
    ids, owners_rows = all_ids(), all_rows()
    owners_rows = {row for row in owners_rows if other_learner.email not in row[1]}
    intruder = logged_in(other_learner)

    for name, converters in routes():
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
