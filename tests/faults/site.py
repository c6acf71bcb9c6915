"""A real `mnemo serve` on the test's own database, with one learner logged in."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from urllib.parse import quote

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.test import Client
from django_q.models import OrmQ

from apps.admin_console.models import Worker
from apps.jobs.models import Job
from tests.faults.trap import Trap
from tests.serve.conftest import Installation
from tests.serve.processes import eventually, living, processes_of
from tests.serve.visitor import Visitor

# The lesson wizard's options.
WITH_THE_MODEL = {
    "form": "prose",
    "use_model": "on",
    "goal": "understand",
    "minutes": 5,
    "hints": "once",
}


def database_url():
    if connection.vendor == "sqlite":
        return f"sqlite:///{connection.settings_dict['NAME']}"
    parts = {name: quote(str(value), safe="") for name, value in connection.settings_dict.items()}
    return "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**parts)


def visitor_for(learner):
    client, visitor = Client(), Visitor()
    client.force_login(learner)
    visitor.cookies["sessionid"] = client.cookies["sessionid"].value
    visitor.cookies["csrftoken"] = "x" * 32
    return visitor


def let_pass(**duration):
    """The server's clock cannot be moved on, so the times that it measures from move back."""
    for model, field in [
        (Job, "beat_at"),
        (OrmQ, "lock"),
    ]:
        model.objects.update(**{field: F(field) - timedelta(**duration)})


def drain_queue():
    """Waits until every job is over, having any that a dead worker held handed out again."""
    OrmQ.objects.update(lock=F("lock") - timedelta(seconds=settings.Q_CLUSTER["retry"]))
    eventually(lambda: not OrmQ.objects.exists())


class Site:
    def __init__(self, folder, learner):
        self.installation = Installation(folder, database_url())
        self.installation.data.mkdir()
        self.installation.environment |= {
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
            "SECRET_KEY": settings.SECRET_KEY,
        }
        self.trap = Trap(self.installation.data)
        self.visitor = visitor_for(learner)
        self.tabs = ThreadPoolExecutor(16)

    def start(self, **environment):
        environment = {"OPENAI_BASE_URL": settings.MODEL_API_URL} | environment
        self.server = self.installation.serve(**environment)
        eventually(Worker.objects.exists)

    def send(self, path, fields=None):
        """A GET, or a POST of the fields, followed to the page that it leads to."""
        response = self.visitor.send(self.server, path, fields)
        assert response.status < 400, self.server.log.read_text()
        return self.send(response.headers["Location"]) if response.status == 302 else response.text

    def send_meanwhile(self, path, fields=None):
        return self.tabs.submit(self.send, path, fields)

    def wait_for(self, words, path):
        """Reloads the page until it says that, through any restart of the web server."""

        def page():
            with suppress(ConnectionError):
                return words in (text := self.send(path)) and text

        return eventually(page)

    def kill_caught(self):
        pid = self.trap.caught()
        os.kill(pid, signal.SIGKILL)
        # Until it has gone, its socket can still take a request meant for the other process.
        eventually(lambda: pid not in living())

    def kill(self, service):
        """Every process of the "web" server or of the "worker"."""
        victims = processes_of(self.server.process.pid, service)
        assert victims
        for pid in victims:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
