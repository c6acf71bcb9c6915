import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from mnemo import ROOT

from .heartbeat import Heartbeat

logger = logging.getLogger(__name__)

# -P keeps the current folder off the import path, where another `apps` or `mnemo` may lie.
RUN_MODULE = [sys.executable, "-P", "-m"]
SECONDS_BETWEEN_STARTS = 3


def module_environment() -> dict[str, str]:
    paths = dict.fromkeys([str(ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    # Unless told otherwise, glibc keeps a pool of freed memory for every thread, and once a large
    # block has been freed, it keeps later ones of that size too.
    defaults = {"MALLOC_ARENA_MAX": "2", "MALLOC_MMAP_THRESHOLD_": str(256 * 1024)}
    return {**defaults, **os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


class Service:
    """A Python module that runs under a keeper, and is started again when it dies or stalls."""

    def __init__(self, name: str, arguments: list[str], heartbeat: Heartbeat | None = None) -> None:
        self.name = name
        self.arguments = arguments
        self.heartbeat = heartbeat

    def start(self) -> None:
        self._keeper = subprocess.Popen(
            [*RUN_MODULE, "mnemo.serving.keeper", *RUN_MODULE, *self.arguments],
            stdin=subprocess.PIPE,
            env=module_environment(),
            # In a session of its own, Ctrl-C reaches it only through the supervisor.
            start_new_session=True,
        )
        self._started_at = time.monotonic()
        if self.heartbeat:
            self.heartbeat.reset()

    @property
    def is_running(self) -> bool:
        return self._keeper.poll() is None

    def revive(self) -> None:
        if self.heartbeat and self.heartbeat.has_stopped():
            self._restart("has stalled")
        elif not self.is_running and time.monotonic() - self._started_at > SECONDS_BETWEEN_STARTS:
            self._restart("has stopped")

    def ask_to_stop(self) -> None:
        assert self._keeper.stdin
        self._keeper.stdin.close()

    def wait(self) -> None:
        self._keeper.wait()
        # A keeper that was itself killed has left its group running.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._keeper.pid, signal.SIGKILL)

    def _restart(self, reason: str) -> None:
        logger.warning("The %s %s; starting it again.", self.name, reason)
        self.ask_to_stop()
        self.wait()
        self.start()
