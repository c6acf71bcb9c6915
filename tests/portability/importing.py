"""Imports as the worker and the command do, with a way in between the transactions."""

from functools import partial
from io import BytesIO

from apps.portability.importers import importer_for
from apps.portability.importers.base import Incoming
from apps.portability.running import LAST_STEP, import_file


def import_bytes(learner, data, name="file", options=None, **hooks):
    incoming = Incoming(learner, name, BytesIO(data), options or {})
    prepare = partial(importer_for(incoming.file).prepare, incoming)
    return import_file(owner=learner, prepare=prepare, **hooks)


def import_with(learner, data, *, meanwhile):
    """Calls `meanwhile` once the file is read and written ahead, before any of it is shown."""
    waiting = [meanwhile]

    def progress(step, done):
        if step == LAST_STEP and waiting:
            waiting.pop()()

    return import_bytes(learner, data, progress=progress)
