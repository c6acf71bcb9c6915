import json
from base64 import urlsafe_b64encode
from datetime import timedelta

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client
from django.urls import reverse
from django.utils.module_loading import import_string
from django_q.models import Schedule
from py_vapid import Vapid02

from apps.board.models import PushDevice
from tests.factories import make_deck
from tests.sessions import play, start_review
from tests.worker import run_jobs

PAGE, DEVICE = reverse("board:reminders"), reverse("board:reminder_device")
KEY, SECRET = ec.generate_private_key(ec.SECP256R1()), b"sixteen bytes!!!"

# The database connects before the test's site takes over name lookups.
pytestmark = pytest.mark.usefixtures("db", "schedules")


def keys():
    point = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return [urlsafe_b64encode(each).decode().rstrip("=") for each in (point, SECRET)]


def subscribe(client, endpoint="http://site.test/201", **fields):
    key, secret = keys()
    return client.post(DEVICE, {"endpoint": endpoint, "public_key": key, "secret": secret} | fields)


@pytest.fixture
def wait(now, time_machine):
    """Lets hours pass, with the scheduled job running in each."""

    def for_hours(hours):
        for _ in range(hours):
            time_machine.shift(timedelta(hours=1))
            import_string(Schedule.objects.get(name="Send reminders").func)()
            run_jobs()

    return for_hours


@pytest.fixture
def by_email(learner_client, learner, settings, now):
    settings.SENDS_EMAIL = True
    make_deck(learner)
    learner_client.post(PAGE, {"hour": 18, "by_email": "on"})


def test_they_are_off_until_asked_for(learner_client, learner, settings, wait, mailoutbox):
    settings.SENDS_EMAIL = True
    make_deck(learner)
    assert "Reminders are off." in learner_client.get(PAGE).text
    wait(24)
    assert mailoutbox == []


def test_one_comes_each_day_at_the_learners_hour(by_email, learner, wait, mailoutbox):
    learner.time_zone = "America/New_York"
    learner.save()
    counts = []
    for hours in (10, 1, 23, 1):
        wait(hours)
        counts.append(len(mailoutbox))
    assert counts == [0, 1, 1, 2]
    assert mailoutbox[0].subject == "3 questions to study today"


def test_none_comes_if_nothing_is_waiting(by_email, learner, wait, mailoutbox):
    play(start_review(learner))
    wait(12)
    assert mailoutbox == []


def test_one_post_from_a_mail_program_stops_them(by_email, wait, mailoutbox):
    wait(6)
    link = mailoutbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    assert link in mailoutbox[0].body
    stranger = Client(enforce_csrf_checks=True)
    stranger.get(link)
    wait(24)
    assert "Reminders are off" in stranger.post(link).text
    wait(24)
    assert len(mailoutbox) == 2


def test_a_push_is_signed_and_only_the_browser_can_read_it(
    by_email, learner_client, site, wait, mailoutbox
):
    subscribe(learner_client)
    subscribe(learner_client)
    wait(12)
    [(headers, body)] = site.posts
    assert Vapid02.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={learner_client.get(DEVICE).text}")
    message = json.loads(http_ece.decrypt(body, private_key=KEY, auth_secret=SECRET))
    assert (message["title"], mailoutbox) == ("3 questions to study today", [])
    Client().post(message["stop"])
    assert not PushDevice.objects.exists()


@pytest.mark.parametrize(("status", "devices"), [(410, 0), (503, 1)])
def test_mail_stands_in_for_a_push_that_fails(
    by_email, learner_client, site, wait, mailoutbox, status, devices
):
    subscribe(learner_client, f"http://site.test/{status}")
    wait(12)
    assert (len(site.posts), PushDevice.objects.count(), len(mailoutbox)) == (1, devices, 1)


def test_an_address_must_be_public_when_given_and_when_used(by_email, learner_client, site, wait):
    refusal = subscribe(learner_client, "http://inside.test/201")
    assert refusal.text == "That address is not on the public internet."
    subscribe(learner_client)
    site.names["site.test"] = site.names["inside.test"]
    wait(12)
    assert (PushDevice.objects.count(), site.dialled) == (1, [])


def test_a_key_that_is_none_is_refused(learner_client, site):
    assert subscribe(learner_client, public_key="B" * 87).status_code == 400
    assert not PushDevice.objects.exists()
