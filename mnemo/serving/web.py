"""The web server: `python -m mnemo.serving.web IP PORT`."""

import gc
import multiprocessing
import sys
from functools import cache

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from .connections import close_with_thread

# Python runs one thread at a time, so it takes a second process to use a second core.
PROCESSES = 2
# Each thread keeps a database connection, and small hosted databases allow twenty.
THREADS_EACH = 4


@cache
def load() -> WSGIHandler:
    application = get_wsgi_application()
    request_started.connect(close_with_thread)
    reverse("board:today")  # Imports every view now, and not during someone's first request.
    gc.freeze()  # Searching all that for garbage would hold up an answer for a tenth of a second.
    return application


def serve(ip: str, port: int) -> None:
    if multiprocessing.get_start_method() == "fork":
        load()  # The processes then share one copy of the code.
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
