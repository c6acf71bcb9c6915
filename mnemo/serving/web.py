"""The web server: `python -m mnemo.serving.web IP PORT`."""

import sys

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from .connections import close_ended_threads_connections
from .loading import load_pages

# Python runs one thread at a time, so it takes a second process to use a second core.
PROCESSES = 2
# Each thread keeps a database connection, and small hosted databases allow twenty.
THREADS_EACH = 4


def load() -> WSGIHandler:
    request_started.connect(close_ended_threads_connections)
    return load_pages()


def serve(ip: str, port: int) -> None:
    server = Granian(
        "mnemo",
        address=ip,
        port=port,
        interface=Interfaces.WSGI,
        workers=PROCESSES,
        blocking_threads=THREADS_EACH,
        respawn_failed_workers=True,
        websockets=False,
        log_level=LogLevels.error,
    )
    # Granian's own loader would put the current folder on the import path.
    server.serve(target_loader=load, wrap_loader=False)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
