import logging
import os
import signal
import time
from contextlib import suppress
from multiprocessing import Pipe

from .heartbeat import Heartbeat
from .keeper import Process, keep

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_STARTS = 3


class Service:
    """A Python module that runs under a keeper, and is started again when it dies or stalls."""

    def __init__(self, name: str, arguments: list[str], heartbeat: Heartbeat | None = None) -> None:
        self.name = name
        self.arguments = arguments
        self.heartbeat = heartbeat

    def start(self) -> None:
        self._stop_heard, self._stop = Pipe(duplex=False)
        title = f"mnemo {self.name.split()[0]}"
        self._keeper = Process(
            target=keep, args=(title, self.arguments, os.getpid(), self._stop_heard)
        )
        self._keeper.start()
        self._started_at = time.monotonic()
        if self.heartbeat:
            self.heartbeat.reset()

    @property
    def is_running(self) -> bool:
        return self._keeper.is_alive()

    def revive(self) -> None:
        if self.heartbeat and self.heartbeat.has_stopped():
            self._restart("has stalled")
        elif not self.is_running and time.monotonic() - self._started_at > SECONDS_BETWEEN_STARTS:
            self._restart("has stopped")

    def ask_to_stop(self) -> None:
        self._stop.send(None)

    def wait(self) -> None:
        self._keeper.join()
        assert self._keeper.pid
        # A keeper that was itself killed has left its group running.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._keeper.pid, signal.SIGKILL)

    def _restart(self, reason: str) -> None:
        logger.warning("The %s %s; starting it again.", self.name, reason)
        self.ask_to_stop()
        self.wait()
        self.start()
