"""A scripted OpenAI-compatible server on loopback, which the real client talks to."""

import json
import threading
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pydantic import BaseModel

KEY = "sk-scripted-0123456789abcdef"


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def instructions(self):
        return self.json["messages"][0]["content"]

    @property
    def data(self):
        """The job's input."""
        return json.loads(self.json["messages"][1]["content"])


@dataclass(frozen=True)
class Http:
    """A whole response. It starts after `delay` seconds and rests for `drip` after each byte."""

    status: int = 200
    body: str | dict = ""
    content_type: str = "application/json"
    delay: float = 0
    drip: float = 0
    retry_after: str = ""


def completion(content, *, finish_reason="stop", refusal=None, tokens=(100, 20)):
    """A chat reply that says `content`: text as it is, a dict or a pydantic model as JSON."""
    if isinstance(content, BaseModel):
        content = content.model_dump_json()
    elif isinstance(content, dict):
        content = json.dumps(content)
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return Http(
        body={
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]},
        }
    )


def http_error(status, message="Scripted failure", *, retry_after="3600"):
    """Unless told otherwise it lasts an hour, so the client does not wait and call again."""
    return Http(status, {"error": {"message": message}}, retry_after=retry_after)


class ScriptedModel(ThreadingHTTPServer):
    """A reply is an `Http`, what the model should say or hear, or a function of the `Request`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.unscripted = []
        self.closing = threading.Event()
        self._queue = deque()
        self._standing_reply = None

    def queue(self, *replies):
        """Give these replies, one a request."""
        self._queue.extend(replies)

    def always(self, reply):
        """Give this reply whenever the queue is empty."""
        self._standing_reply = reply

    def answer(self, request):
        self.requests.append(request)
        reply = self._queue.popleft() if self._queue else self._standing_reply
        try:
            reply = reply(request) if callable(reply) else reply
        except Exception as error:
            self.unscripted.append(error)
            return http_error(500)
        if reply is None:
            self.unscripted.append(request)
            return http_error(500)
        if isinstance(reply, Http):
            return reply
        if "/audio/" in request.path:
            return Http(body={"text": reply, "usage": {"type": "duration", "seconds": 30}})
        return completion(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.answer(Request(self.path, headers, sent))
        body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.server.closing.wait(reply.delay)
        try:
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.content_type)
            self.send_header("Content-Length", str(len(body)))
            if reply.retry_after:
                self.send_header("Retry-After", reply.retry_after)
            self.end_headers()
            for piece in [bytes([byte]) for byte in body] if reply.drip else [body]:
                self.wfile.write(piece)
                self.server.closing.wait(reply.drip)
        except ConnectionError:
            pass  # The client gave up first, as a time-out test wants.

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def _no_real_model(settings, monkeypatch):
    """A developer's own key must never be spent by a test, or by a process that one starts."""
    settings.MODEL_API_KEY = settings.MODEL_API_URL = ""
    monkeypatch.setenv("OPENAI_API_KEY", "")
    monkeypatch.setenv("OPENAI_BASE_URL", "")


@pytest.fixture
def model(_no_real_model, settings, monkeypatch):
    """Configures Mnemo, and any process the test starts, with a `ScriptedModel`."""
    with ScriptedModel() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.MODEL_API_KEY, settings.MODEL_API_URL = KEY, server.url
        settings.CHAT_MODEL, settings.TRANSCRIBE_MODEL = "scripted-chat", "scripted-ears"
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server
        server.closing.set()
        server.shutdown()
    assert server.unscripted == [], "The script had no reply for a request, or its function raised."
