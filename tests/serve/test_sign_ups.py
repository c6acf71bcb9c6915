import re
import runpy
import socket
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.serve.visitor import Visitor


def read_settings(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return runpy.run_module("mnemo.settings.deployment")


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
class TestSettings:
    @pytest.mark.parametrize(
        ("environment", "expected", "site"),
        [
            ({}, False, ""),
            ({"ALLOWED_HOSTS": "127.0.0.2,[::1] LOCALHOST .localhost"}, False, ""),
            ({"ALLOWED_HOSTS": "*"}, True, ""),
            ({"ALLOWED_HOSTS": "localhost,localhost.example.org"}, True, ""),
            ({"ALLOWED_HOSTS": "192.168.1.20"}, True, ""),
            ({"MNEMO_HTTPS": "1"}, True, ""),
            ({"MNEMO_HTTPS": "1", "ALLOWED_HOSTS": ".a.org,b.org"}, True, "https://b.org"),
            ({"DYNO": "web.1", "DATABASE_URL": "postgres://a@b/c"}, True, ""),
            (
                {"RAILWAY_PUBLIC_DOMAIN": "a.org", "DATABASE_URL": "postgres://a@b/c"},
                True,
                "https://a.org",
            ),
        ],
    )
    def test_a_proxy_or_an_outside_name_means_outsiders(
        self, monkeypatch, environment, expected, site
    ):
        read = read_settings(monkeypatch, **environment)
        assert (read["EXPECTS_OUTSIDERS"], read["HTTPS_SITE"]) == (expected, site)

    def test_another_wsgi_server_is_not_taken_to_be_on_loopback(self, monkeypatch):
        assert read_settings(monkeypatch)["LISTENS_ON_LOOPBACK"] is False

    def test_the_variable_takes_two_words(self, monkeypatch):
        assert read_settings(monkeypatch, MNEMO_SIGN_UPS="Open")["SIGN_UPS_OPEN"] is True
        assert read_settings(monkeypatch, MNEMO_SIGN_UPS="invitation")["SIGN_UPS_OPEN"] is False
        with pytest.raises(ImproperlyConfigured, match="must be open or invitation, not '1'"):
            read_settings(monkeypatch, MNEMO_SIGN_UPS="1")


def test_loopback_is_open_but_not_through_a_proxy_that_nobody_declared(mnemo):
    server = mnemo.serve()
    assert Visitor().send(server, "/signup/").status == 200
    address = urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port)) as as_nginx_does:
        as_nginx_does.sendall(b"GET /signup/ HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 403 " in as_nginx_does.recv(100)

    ana = Visitor({"X-Forwarded-For": "192.0.2.1"})
    assert ana.send(server, "/signup/").status == 403
    link = re.search(r"/signup/\?key=\S+", server.log.read_text())[0]
    assert "Create your account" in ana.send(server, link).text
