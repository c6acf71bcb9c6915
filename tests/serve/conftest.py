import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from django.conf import settings

from mnemo import ROOT, static_files
from tests.serve.processes import descendants, eventually

# CI names the command that it installed from the wheel.
INSTALLED = os.environ.get("MNEMO_COMMAND")
COMMAND = [INSTALLED] if INSTALLED else [sys.executable, str(ROOT / "manage.py")]


class Server:
    def __init__(self, process, log):
        self.process = process
        self.log = log

    def wait_until_up(self):
        eventually(lambda: "running at" in self.log.read_text() or self.process.poll() is not None)
        announced = re.search(r"running at (http://\S+)/", self.log.read_text())
        assert announced, self.log.read_text()
        self.url = announced[1]


class Installation:
    """The real command, in an empty folder, with nothing configured but where data goes."""

    def __init__(self, folder, database_url, migrated_sqlite=None):
        self.folder = folder
        self.data = folder / "data"
        self.servers = []
        self.migrated_sqlite = migrated_sqlite
        self.takes_short_cuts = True
        self.environment = {
            "PATH": os.environ["PATH"],
            "MNEMO_DATA_DIR": str(self.data),
            "MNEMO_TATOEBA_URL": "none",
            "MNEMO_WIKDICT_URL": "none",
            **({"DATABASE_URL": database_url} if database_url else {}),
        }

    def start(self, *arguments, output=subprocess.PIPE, errors=subprocess.PIPE, **environment):
        if self.takes_short_cuts and not {"MNEMO_DATA_DIR", "DATABASE_URL"} & environment.keys():
            self._copy_what_it_would_make(arguments[0])
        return subprocess.Popen(
            [*COMMAND, *arguments],
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            text=True,
            start_new_session=True,
        )

    def _copy_what_it_would_make(self, command):
        """A first start spends seconds on migrating, and on compressing the static files."""
        if command not in ("serve", "adduser"):
            return
        self.data.mkdir(mode=0o700, exist_ok=True)
        if self.migrated_sqlite and not (self.data / "mnemo.sqlite3").exists():
            shutil.copy(self.migrated_sqlite, self.data)
        static = self.data / settings.STATIC_ROOT.name
        if command == "serve" and not static.exists():
            static_files.prefix()
            shutil.copytree(settings.STATIC_ROOT, static)

    def run(self, *arguments, **environment):
        """Return the exit status, standard output and standard error."""
        process = self.start(*arguments, **environment)
        output, errors = process.communicate(timeout=120)
        return process.returncode, output, errors

    def serve(self, arguments=("serve",), **environment):
        log = self.folder / f"server-{uuid4().hex}.log"
        with log.open("w") as file:
            process = self.start(
                *arguments, output=file, errors=file, **{"PORT": "0"} | environment
            )
        server = Server(process, log)
        self.servers.append(server)
        server.wait_until_up()
        return server

    def kill_servers(self):
        for server in self.servers:
            if server.process.poll() is None:
                for pid in [server.process.pid, *descendants(server.process.pid)]:
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
                server.process.wait()


@pytest.fixture
def empty_database_url():
    """A new database on the PostgreSQL under test, or nothing when that is SQLite."""
    url = os.environ["DATABASE_URL"]
    if not url.startswith("postgres"):
        yield ""
        return
    name = f"test_mnemo_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def mnemo(tmp_path, empty_database_url, request):
    migrated = None if empty_database_url else request.getfixturevalue("migrated_sqlite")
    installation = Installation(tmp_path, empty_database_url, migrated)
    yield installation
    installation.kill_servers()
