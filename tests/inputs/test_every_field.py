"""Hostile text in every field of every page. A new page or field is found without being listed."""

import pytest
from django.db import connection
from django.db.models import CharField, TextField, Value
from django.db.models.functions import Concat
from django.test import Client
from django.urls import reverse
from django.urls.converters import UUIDConverter

from apps.classes.models import Share, Team
from apps.material.files import reading as files
from apps.material.files.fetching import Download
from tests.downloads import download
from tests.inputs.controls import Control
from tests.inputs.hostile import MARKUP, cells, reply_to
from tests.inputs.walker import Walker
from tests.routes import all_ids, is_found, routes, urls
from tests.world import own_models, populate

pytestmark = pytest.mark.usefixtures("strict_database")


@pytest.fixture
def world(learner, other_learner, now):
    """Made before there is a model, so that nothing in it waits for one."""
    populate(learner)


@pytest.fixture
def walker(world, learner, model, settings, monkeypatch):
    model.always(reply_to)
    monkeypatch.setattr(files, "fetch", lambda url: Download(url, "text/plain", MARKUP.encode()))
    # The test client copies the context of every template, which takes most of a page's time.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
    settings.SENDS_EMAIL = True
    settings.OPERATOR_PASSWORD = "the operator's own phrase"
    client = Client()
    client.force_login(learner)
    client.post("/console/unlock/", {"password": settings.OPERATOR_PASSWORD})
    return Walker(client)


def every_address(client):
    ids = all_ids()
    for name, converters in routes():
        addresses = urls(name, converters, ids)
        if any(isinstance(converter, UUIDConverter) for converter in converters.values()):
            addresses = (url for url in addresses if is_found(client, url))
        if url := next(addresses, None):
            yield url
    yield from (reverse("classes:shared", args=[share.token]) for share in Share.objects.all())
    yield from (
        reverse("classes:join", args=[team.token]) for team in Team.objects.filter(is_class=False)
    )


@pytest.mark.skipif(
    connection.vendor == "sqlite",
    reason="It takes minutes, so only the stricter PostgreSQL has it.",
)
def test_no_field_breaks_a_page_or_comes_back_as_markup(walker):
    for url in list(every_address(walker.client)):
        walker.follow(Control("GET", url))
    assert walker.faults == {}
    # A walk that was logged out, or found no forms, would have no faults either.
    reached = {route for method, route, *_ in walker.followed if method == "POST"}
    assert {"practice:answer", "portability:upload", "library:add"} <= reached


@pytest.mark.one_database
def test_stored_markup_is_text_on_every_page_and_no_formula_in_any_export(walker, learner):
    for each in own_models():
        for field in each._meta.fields:
            if isinstance(field, CharField | TextField):
                marked = each.objects.filter(**{f"{field.name}__startswith": "SECRET"})
                marked.update(**{field.name: Concat(Value(MARKUP), field.name, output_field=field)})
    for url in list(every_address(walker.client)):
        walker.send(Control("GET", url))
    assert walker.faults == {}

    deck = learner.decks.get(name=f"{MARKUP}SECRET deck")
    for url in (f"/export/{deck.uuid}.csv", "/export/account/csv/"):
        exported = cells(b"".join(download(walker.client, url)))
        assert f"'{MARKUP}SECRET Hund" in exported
        assert [cell for cell in exported if cell.startswith(("=", "+", "@"))] == []
