from datetime import timedelta

import pytest

from apps.accounts.models import Learner, Tally
from apps.accounts.sign_ups import SIGN_UPS, choose_sign_ups
from apps.accounts.throttling import client_ip

pytestmark = pytest.mark.django_db


def sign_up(client, url="/signup/", email="ana@example.com", **extra):
    password = "a long enough phrase"
    return client.post(url, {"email": email, "password1": password, "password2": password}, **extra)


@pytest.mark.parametrize(
    ("on_loopback", "outsiders", "console", "variable", "status"),
    [
        (True, False, None, None, 302),
        (False, False, None, None, 403),
        (True, True, None, None, 403),
        (True, False, False, None, 403),
        (False, True, True, None, 302),
        (False, True, None, True, 302),
        (False, True, False, True, 302),
        (True, False, True, False, 403),
    ],
)
def test_the_variable_decides_then_the_console_then_how_mnemo_is_reached(
    client, learner, settings, now, on_loopback, outsiders, console, variable, status
):
    settings.LISTENS_ON_LOOPBACK, settings.EXPECTS_OUTSIDERS = on_loopback, outsiders
    settings.SIGN_UPS_OPEN = variable
    if console is not None:
        choose_sign_ups(is_open=console, now=now)
    assert sign_up(client).status_code == status
    assert Learner.objects.count() == (2 if status == 302 else 1)


@pytest.mark.parametrize(
    "sign",
    [
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_HOST": "mnemo.example.org"},
        {"HTTP_FORWARDED": "for=192.0.2.1"},
        {"HTTP_VIA": "1.1 Caddy"},
        {"HTTP_X_REAL_IP": ""},
        {"HTTP_CF_CONNECTING_IP": "192.0.2.1"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
        {"REMOTE_ADDR": "192.0.2.1"},
        {"REMOTE_ADDR": ""},
    ],
)
def test_on_loopback_whoever_comes_from_elsewhere_needs_an_invitation(client, learner, now, sign):
    assert "Sign-ups are by invitation" in sign_up(client, **sign).text
    choose_sign_ups(is_open=True, now=now)
    assert sign_up(client, **sign).url == "/"


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/library/", "/library/"), ("//example.org/", "/"), ("https://example.org", "/"), ("x", "/")],
)
def test_signing_up_leads_on_only_to_a_page_of_ours(client, asked, reached):
    assert sign_up(client, f"/signup/?next={asked}").url == reached


def test_a_network_gets_three_hundred_sign_ups_an_hour(client, now, time_machine):
    choose_sign_ups(is_open=True, now=now)
    SIGN_UPS.allows("127.0.0.1", now)
    Tally.objects.update(count=299)

    def status(name, **extra):
        client.logout()
        return sign_up(client, email=f"{name}@example.com", **extra).status_code

    assert [status("a"), status("b"), status("c", REMOTE_ADDR="192.0.2.1")] == [302, 429, 302]
    time_machine.shift(timedelta(hours=1))
    assert status("b") == 302


def test_the_operators_address_cannot_be_taken(client):
    assert "is kept for whoever runs" in sign_up(client, email="Admin@localhost").text


@pytest.mark.parametrize(
    ("trusted", "header", "address"),
    [
        ("", "192.0.2.1", "127.0.0.1"),
        ("X-Forwarded-For", "198.51.100.7, 192.0.2.1", "192.0.2.1"),
        ("X-Forwarded-For", "nonsense", "127.0.0.1"),
        ("X-Real-IP", "192.0.2.1", "127.0.0.1"),
    ],
)
def test_only_the_proxys_own_word_on_an_address_counts(rf, settings, trusted, header, address):
    settings.CLIENT_IP_HEADER = trusted
    assert client_ip(rf.get("/", headers={"X-Forwarded-For": header})) == address
