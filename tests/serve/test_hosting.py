from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from mnemo.management.commands.serve import default_hosts, greeting
from mnemo.serving.address import Address
from mnemo.settings.environment import mail_server

WIPED = (
    " would wipe this SQLite database at the next deployment; "
    "add a PostgreSQL database and set DATABASE_URL to it.\n"
)
RAILWAY = {"RAILWAY_ENVIRONMENT_NAME": "production", "DATABASE_URL": ""}


def test_a_platform_refuses_a_database_that_it_would_wipe(mnemo):
    assert mnemo.run("serve", DYNO="web.1", DATABASE_URL="") == (1, "", f"Heroku{WIPED}")
    elsewhere = {"RAILWAY_VOLUME_MOUNT_PATH": str(mnemo.folder / "volume")}
    assert mnemo.run("serve", **RAILWAY, **elsewhere) == (1, "", f"Railway{WIPED}")


def test_sqlite_may_live_on_a_railway_volume(mnemo):
    volume = mnemo.folder / "volume"
    on_railway = RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": str(volume), "MNEMO_DATA_DIR": ""}
    mnemo.run("migrate", "sessions", **on_railway)
    assert {"mnemo.sqlite3", "secret_key"} <= {path.name for path in volume.iterdir()}


def test_no_key_is_made_from_a_weak_database_password(mnemo):
    _, _, errors = mnemo.run("check", DYNO="web.1", DATABASE_URL="postgres://a:b@localhost/mnemo")
    assert errors == "Heroku would wipe a generated key; set SECRET_KEY to 50 random characters.\n"


def test_the_deployment_checks_pass_behind_ones_own_proxy(mnemo):
    check = ["check", "--deploy", "--fail-level", "WARNING"]
    assert mnemo.run(*check, MNEMO_HTTPS="1", ALLOWED_HOSTS="mnemo.example.org")[0] == 0


@pytest.fixture
def home_network(monkeypatch):
    adapters = {
        "lo": ["127.0.0.1"],
        "wlan0": ["192.168.1.20", ("fe80::1", 0, 2)],
        "docker0": ["172.17.0.1"],
    }
    found = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


def test_a_phone_is_given_only_an_address_that_it_can_reach(home_network):
    assert greeting(Address("0.0.0.0", 8000)).splitlines()[1:] == [
        "On a phone on the same network, open http://192.168.1.20:8000/"
    ]
    assert "phone" not in greeting(Address("127.0.0.1", 8000))


def test_with_email_a_made_up_host_name_cannot_reach_a_reset_link(home_network, settings):
    assert default_hosts(Address("0.0.0.0", 8000)) == "*"
    settings.SENDS_EMAIL = True
    assert default_hosts(Address("0.0.0.0", 8000)) == "127.0.0.1,192.168.1.20"


@pytest.mark.parametrize("url", ["nonsense", "https://example.org", "smtp://host:port"])
def test_a_bad_email_url_is_refused_with_an_example(url):
    with pytest.raises(ImproperlyConfigured, match=r"^EMAIL_URL must look like smtp\+tls://"):
        mail_server(url)
