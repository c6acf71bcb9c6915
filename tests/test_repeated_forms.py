"""Walks every route, and sends each form that it shows twice."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve, reverse
from lxml import html

from apps.accounts import submissions
from apps.accounts.models import Submission
from apps.classes.models import Team
from apps.portability.models import Upload
from tests.routes import all_ids, is_found, routes, urls
from tests.world import own_models, populate

TEXT = "atom - the smallest unit\nion - a charged atom\nisotope - a heavier form"
# The walk proves nothing about a form that refuses what it fills in, so these must take it.
CREATING = {
    *("tracks:new", "tracks:vocabulary", "tracks:suggest", "tracks:add_word"),
    *("library:new_deck", "library:add_starter", "classes:teams"),
    *("lessons:new", "lessons:ask", "lessons:start", "portability:import", "quiz:chat"),
}
ENDS_THE_LOGIN = {"accounts:logout"}
TOKEN = {"csrfmiddlewaretoken": "of one page"}


def row_counts():
    models = [model for model in own_models() if model is not Submission]
    return {model._meta.label: model._base_manager.count() for model in models}


def filled_in(form):
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value or "")
    for control in form.xpath(".//*[self::input or self::textarea or self::select][@name]"):
        name = control.get("name")
        if any(value.strip() for value in fields.get(name, [])):
            continue
        if control.tag == "textarea":
            fields[name] = [TEXT]
        elif control.tag == "select":
            choices = [each for each in control.value_options if each]
            fields[name] = choices[:1] if "required" in control.attrib else fields.get(name, [])
        elif control.type == "radio":
            fields[name] = [control.get("value")]
        elif control.type == "text":
            fields[name] = ["Twice"]
    return fields


def submissions_on(page, url):
    """The address, fields and headers that each button of each form would post."""
    for form in html.fromstring(page).xpath("//form[@method='post' or @hx-post]"):
        headers = {"HX-Request": "true"} if form.get("hx-post") else {}
        for button in form.xpath(".//button[not(@type='button')]"):
            action = button.get("formaction") or form.get("hx-post") or form.get("action") or url
            pressed = {button.get("name"): button.get("value", "")} if button.get("name") else {}
            yield action, filled_in(form) | pressed, headers


def every_submission(client):
    ids = all_ids()
    for name, converters in routes():
        if name in ENDS_THE_LOGIN:
            continue
        url = next((each for each in urls(name, converters, ids) if is_found(client, each)), None)
        page = client.get(url) if url else None
        if page and page.status_code == 200 and not page.streaming and b"<form" in page.content:
            yield from submissions_on(page.text, url)


@pytest.mark.one_database
def test_no_form_makes_anything_the_second_time(learner_client, learner, now, request):
    populate(learner)
    request.getfixturevalue("model")  # Only now, or the world would wait for it.
    tried, creating = set(), set()
    for action, fields, headers in list(every_submission(learner_client)):
        name = resolve(urlsplit(action).path).view_name
        if name in ENDS_THE_LOGIN or (name, *fields) in tried:
            continue
        tried.add((name, *fields))
        with transaction.atomic():
            before = row_counts()
            first = learner_client.post(action, fields, headers=headers)
            after = row_counts()
            second = learner_client.post(action, fields, headers=headers)
            assert row_counts() == after, name
            assert second.get("Location") == first.get("Location"), name
            transaction.set_rollback(True)
        if after != before:
            creating.add(name)
    assert CREATING - creating == set()


def upload(client, content):
    file = SimpleUploadedFile("words.csv", content)
    return client.post(reverse("portability:import"), TOKEN | {"file": file})


def test_the_same_file_is_kept_once_and_another_of_that_name_is_kept_too(learner_client):
    first, again, other = (
        upload(learner_client, content).url for content in (b"a,b\n", b"a,b\n", b"c,d\n")
    )
    assert first == again != other
    assert Upload.objects.count() == 2


def test_the_same_fields_from_a_fresh_page_act_again(learner_client):
    url = reverse("portability:import")
    for _ in range(2):
        [(_, fields, _)] = submissions_on(learner_client.get(url).text, url)
        learner_client.post(url, fields)
    assert Upload.objects.count() == 2


def test_a_refused_form_shows_its_errors_each_time(learner_client):
    replies = [learner_client.post(reverse("tracks:new"), TOKEN) for _ in range(2)]
    assert ["errorlist" in reply.text for reply in replies] == [True, True]


def test_a_submission_is_forgotten_after_an_hour(learner_client, now, time_machine):
    upload(learner_client, b"a,b\n")
    time_machine.shift(timedelta(minutes=61))
    upload(learner_client, b"a,b\n")
    assert Upload.objects.count() == 2


def test_a_repeat_of_unfinished_work_is_told_so_until_that_is_abandoned(
    learner_client, now, time_machine, monkeypatch
):
    monkeypatch.setattr(submissions, "MAX_WAIT_SECONDS", 0)
    with monkeypatch.context() as crash:
        crash.setattr(submissions, "finish", lambda **_: None)
        upload(learner_client, b"a,b\n")
    assert "still working on it" in learner_client.get(upload(learner_client, b"a,b\n").url).text
    assert Upload.objects.count() == 1
    time_machine.shift(timedelta(minutes=3))
    upload(learner_client, b"a,b\n")
    assert Upload.objects.count() == 2


def test_a_form_whose_request_died_can_be_sent_again_at_once(learner_client, learner, monkeypatch):
    url, fields = reverse("classes:teams"), TOKEN | {"name": "Year 9"}
    with monkeypatch.context() as crash:
        crash.setattr(submissions, "finish", lambda **_: sys.exit())
        with pytest.raises(SystemExit):
            learner_client.post(url, fields)
    assert Team.objects.count() == 0
    learner_client.post(url, fields)
    assert Team.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_repeats_that_arrive_together_all_lead_to_the_one_result(learner):
    def send(client):
        try:
            return upload(client, b"a,b\n").url
        finally:
            connection.close()

    clients = [Client() for _ in range(3)]
    for client in clients:
        client.force_login(learner)
    with ThreadPoolExecutor(3) as pool:
        locations = set(pool.map(send, clients))
    assert locations == {reverse("portability:upload", args=[Upload.objects.get().uuid])}
