"""`mnemo serve` on loopback."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.test import Client

from apps.accounts.models import Learner
from mnemo import ROOT

from .sites import Site


@contextmanager
def serving(site: Site) -> Iterator[str]:
    environment = {"PORT": "0", **os.environ, "DJANGO_SETTINGS_MODULE": "mnemo.settings"}
    environment |= {"MNEMO_DATA_DIR": str(site.folder), "DATABASE_URL": site.url}
    log = site.folder / "server.log"
    start = partial(subprocess.Popen, env=environment, cwd=site.folder)
    with (
        log.open("w") as output,
        start([sys.executable, ROOT / "manage.py", "serve"], stdout=output) as server,
    ):
        try:
            while not (announced := re.search(r"running at http://(\S+)/", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield announced[1]
        finally:
            server.terminate()


def throwaway_postgresql() -> Iterator[str]:
    """Its address, or nothing where PostgreSQL is not installed."""
    # The server lasts as long as this command, which ends when its input is closed.
    command = [ROOT / ".ci/with-postgres", "sh", "-c", "echo $DATABASE_URL; cat"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as host:
        assert host.stdout
        url = host.stdout.readline().strip()
        if url.startswith("postgres://"):
            yield url
        else:
            print("Skipped PostgreSQL: it is not installed.", file=sys.stderr)


def login_cookie(learner: Learner) -> str:
    client = Client()
    client.force_login(learner)
    return client.cookies["sessionid"].value
