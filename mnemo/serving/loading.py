"""Loads Mnemo before a fork, so that the processes share one copy of it."""

import gc
from functools import cache
from importlib import import_module

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

# Large, and sooner or later needed by every process that runs jobs.
JOB_MODULES = ("apps.board.tasks", "apps.llm.tasks", "apps.portability.tasks")


@cache
def load_pages() -> WSGIHandler:
    application = get_wsgi_application()
    reverse("board:today")  # Imports every view now, and not during someone's first request.
    gc.freeze()  # To search all that for garbage would hold up an answer, and copy the memory.
    return application


def load_jobs() -> None:
    for module in JOB_MODULES:
        import_module(module)
    gc.freeze()
