"""A site of the test's own. Names and dialling are replaced, so no other socket can be reached."""

import gzip
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from httpcore2._backends.anyio import AnyIOBackend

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

    def do_POST(self):
        self.server.posts.append(
            (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.reply(int(self.path.removeprefix("/")))

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def site(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.hosts, server.dialled, server.over = [], [], threading.Event()
    server.posts = []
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
