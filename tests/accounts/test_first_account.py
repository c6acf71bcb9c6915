import re
from datetime import timedelta

import pytest
from django.test import Client

from apps.accounts.models import Learner
from apps.accounts.operations import set_up_operator
from mnemo.management.commands.serve import first_account_line
from mnemo.serving.address import Address

ADMIN_PASSWORD = "the operator's own phrase"
PASSWORD = "a long enough phrase"


@pytest.fixture(autouse=True)
def _deployed(db, settings, now):
    settings.LISTENS_ON_LOOPBACK = False


@pytest.fixture
def with_admin_password(settings):
    settings.OPERATOR_PASSWORD = ADMIN_PASSWORD
    set_up_operator()


def sign_up(url="/signup/", email="ana@example.com", **more):
    fields = {"email": email, "password1": PASSWORD, "password2": PASSWORD, **more}
    return Client().post(url, fields)


def link_in(text):
    return re.search(r"/signup/\?key=\S+", text)[0]


def test_with_no_admin_password_the_page_says_how_and_takes_nothing():
    page = sign_up(admin_password="")
    for way in ("Set the admin password", "server’s log", "mnemo adduser"):
        assert way in page.text
    assert (page.status_code, "key=" in page.text, Learner.objects.count()) == (403, False, 0)


def test_the_admin_password_makes_the_first_account_and_no_other(with_admin_password):
    assert "required" in sign_up().text
    assert "not the admin password" in sign_up(admin_password="a guess").text
    assert sign_up(admin_password=ADMIN_PASSWORD).url == "/"
    assert sign_up(email="ben@example.com", admin_password=ADMIN_PASSWORD).status_code == 403
    ana = Learner.objects.exclude(email="admin@localhost").get()
    assert (ana.email, ana.is_staff, ana.may_invite) == ("ana@example.com", False, False)


def test_a_network_gets_five_guesses_in_ten_minutes(with_admin_password, time_machine):
    for guess in range(5):
        sign_up(admin_password=guess)
    assert "Too many tries" in sign_up(admin_password=ADMIN_PASSWORD).text
    time_machine.shift(timedelta(minutes=10))
    assert sign_up(admin_password=ADMIN_PASSWORD).url == "/"


def test_the_logged_link_works_once_and_names_no_site_of_a_visitors(client, caplog, settings):
    settings.ALLOWED_HOSTS = ["*"]
    for _ in range(2):
        client.get("/signup/", headers={"Host": "stranger.example"})
    assert (caplog.text.count("key="), "stranger" in caplog.text) == (1, False)
    link = link_in(caplog.text)
    assert sign_up(link[:-1]).status_code == 403
    assert sign_up(link).url == "/"
    assert sign_up(link, email="ben@example.com").status_code == 403


def test_a_link_lasts_a_day_and_then_the_log_has_another(caplog, time_machine):
    link = link_in(first_account_line(Address("0.0.0.0", 8000)))
    time_machine.shift(timedelta(days=1, seconds=1))
    assert "more than a day old" in sign_up(link).text
    assert sign_up(link_in(caplog.text)).url == "/"


def test_serve_prints_a_link_only_where_one_is_needed(settings):
    network, loopback = Address("0.0.0.0", 8000), Address("127.0.0.1", 8000)
    assert "open http://127.0.0.1:8000/signup/?key=" in first_account_line(network)
    assert first_account_line(loopback) == ""
    settings.EXPECTS_OUTSIDERS = settings.SECURE_SSL_REDIRECT = True
    settings.HTTPS_SITE = "https://mnemo.example.org"
    assert "open https://mnemo.example.org/signup/?key=" in first_account_line(loopback)
    Learner.objects.create_user("ana@example.com")
    assert first_account_line(network) == ""
