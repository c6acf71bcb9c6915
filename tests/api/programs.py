"""Programs that hold a learner's token, and no cookie."""

import json
import wave
from base64 import b64encode
from io import BytesIO
from uuid import uuid4

from django.test import Client
from django.utils import timezone
from PIL import Image

from apps.api.tokens.operations import create_token


def secret_for(learner, *, read_only=False):
    return create_token(owner=learner, name=uuid4().hex, read_only=read_only, now=timezone.now())


class Script:
    """Calls /api/v1/."""

    def __init__(self, learner, *, read_only=False, **options):
        self.secret = secret_for(learner, read_only=read_only)
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers, **options)

    def send(self, method, path, body=None):
        data = body if isinstance(body, bytes) else json.dumps(body, default=str)
        address = path if path.startswith(("/", "http")) else f"/api/v1/{path}"
        return self.client.generic(
            method, address, b"" if body is None else data, "application/json"
        )

    def get(self, path, **query):
        return _succeeded(self.client.get(f"/api/v1/{path}", query))

    def post(self, path, **body):
        return _succeeded(self.send("POST", path, body))

    def patch(self, path, **body):
        return _succeeded(self.send("PATCH", path, body))


class Miner:
    """Calls /api/ankiconnect/ as Yomitan does, for bare replies."""

    def __init__(self, learner, *, read_only=False, **options):
        self.key = secret_for(learner, read_only=read_only)
        self.client = Client(enforce_csrf_checks=True, **options)

    def send(self, body, content_type="application/json"):
        response = self.client.post("/api/ankiconnect/", json.dumps(body), content_type)
        assert (response.status_code, response["Access-Control-Allow-Origin"]) == (200, "*")
        return response.json()

    def __call__(self, action, **params):
        reply = self.send({"action": action, "params": params, "version": 2, "key": self.key})
        assert not (isinstance(reply, dict) and "error" in reply), reply
        return reply

    def refusal(self, action, **params):
        reply = self.send({"action": action, "params": params, "version": 2, "key": self.key})
        assert reply.keys() == {"result", "error"}
        assert reply["result"] is None
        return reply["error"]


def note(front="食べる", back="to eat", *, deck="German", model="Basic", **more):
    fields = {"Front": front, "Back": back}
    return {"deckName": deck, "modelName": model, "fields": fields} | more


def problem(response):
    """The status and code of a reply that has the one shape of an error."""
    assert response["Content-Type"] == "application/json"
    [(key, error)] = response.json().items()
    assert (key, list(error)) == ("error", ["code", "message", "fields"])
    assert error["message"]
    return response.status_code, error["code"]


def sound(seconds=0.5):
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(bytes([100, 156]) * int(4000 * seconds))
    return file.getvalue()


def picture(colour="teal"):
    file = BytesIO()
    Image.new("RGB", (32, 18), colour).save(file, "JPEG")
    return file.getvalue()


def as_data(content):
    return b64encode(content).decode()


def _succeeded(response):
    assert response.status_code < 300, response.content
    return response.json()
