"""No test here can reach any socket but its own server's: names and dialling are both replaced."""

import gzip
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from httpcore2._backends.anyio import AnyIOBackend

from apps.material.files.fetching import fetch
from apps.material.files.reading import read_url
from apps.material.files.values import UnreadableError

PUBLIC = "93.184.216.34"


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.hosts.append(self.headers["Host"])
        if self.path.startswith("/to/"):
            self.reply(302, Location=self.path.removeprefix("/to/"))
        elif self.path == "/loop":
            self.reply(302, Location="/loop")
        elif self.path == "/zipped":
            self.reply(200, gzip.compress(bytes(3_000_000)), **{"Content-Encoding": "gzip"})
        elif self.path == "/cut":
            self.reply(200, b"half", **{"Content-Length": "100"})
        elif self.path == "/trickle":
            self.reply(200)
            with suppress(OSError):
                while not self.server.over.wait(0.02):
                    self.wfile.write(b"a")
        elif self.path == "/":
            self.reply(200, b"# Ferries", **{"Content-Type": "text/markdown; charset=utf-8"})
        else:
            self.reply(404)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(autouse=True)
def site(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.hosts, server.dialled, server.over = [], [], threading.Event()
    server.names = {"site.test": [PUBLIC], "inside.test": ["10.0.0.1"], "127.0.0.1": ["127.0.0.1"]}
    dial, connect = AnyIOBackend.connect_tcp, socket.socket.connect

    def resolve(name, *args, **kwargs):
        if name == "stalled.test":
            server.over.wait()
        if name not in server.names:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (a, 0)) for a in server.names[name]]

    async def dial_own_server(backend, host, port, **options):
        server.dialled.append(host)
        return await dial(backend, *server.server_address, **options)

    def connect_only_to_own_server(sock, address):
        assert address == server.server_address
        return connect(sock, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(AnyIOBackend, "connect_tcp", dial_own_server)
    monkeypatch.setattr(socket.socket, "connect", connect_only_to_own_server)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.over.set()
    server.shutdown()
    server.server_close()


def test_the_address_that_was_checked_is_the_one_dialled(site):
    assert read_url(" http://site.test/to// ").title == "Ferries"
    assert (site.dialled, site.hosts) == ([PUBLIC, PUBLIC], ["site.test", "site.test"])


@pytest.mark.parametrize(
    "addresses",
    [
        ["127.0.0.1"],
        ["10.0.0.1"],
        ["100.64.0.1"],
        ["::1"],
        ["::ffff:10.0.0.1"],
        [PUBLIC, "fd00::1"],
    ],
)
def test_a_name_with_a_private_address_is_never_dialled(site, addresses):
    site.names["site.test"] = addresses
    with pytest.raises(UnreadableError, match="not on the public internet"):
        fetch("http://site.test/")
    assert site.dialled == []


@pytest.mark.parametrize("host", ["inside.test", "127.0.0.1"])
def test_a_redirect_to_a_private_address_is_not_followed(site, host):
    with pytest.raises(UnreadableError, match="not on the public internet"):
        fetch(f"http://site.test/to/http://{host}:{site.server_port}/")
    assert site.dialled == [PUBLIC]


def test_a_proxy_in_the_environment_is_not_used(site, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"http://127.0.0.1:{site.server_port}")
    fetch("http://site.test/")
    assert site.dialled == [PUBLIC]


@pytest.mark.parametrize("url", ["http://site.test/trickle", "http://stalled.test/"])
def test_the_deadline_covers_the_whole_fetch(url):
    with pytest.raises(UnreadableError, match=r"more than 0\.3 seconds"):
        fetch(url, seconds=0.3)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("http://site.test/zipped", "larger than 1 MB"),
        ("http://site.test/loop", "redirects more than 10 times"),
        ("http://site.test/absent", "error 404"),
        ("http://site.test/cut", "broken or incomplete"),
        ("site.test", "could not be reached, or not securely"),
        ("http://unknown.test/", "No site was found"),
        ("http://site.test/to/ftp://site.test/", "not a web address"),
        ("ftp://site.test/", "not a web address"),
        ("http://site.test:99999/", "not a web address"),
        ("", "not a web address"),
    ],
)
def test_a_failed_fetch_says_why(url, message):
    with pytest.raises(UnreadableError, match=message):
        fetch(url, max_bytes=1_000_000)
