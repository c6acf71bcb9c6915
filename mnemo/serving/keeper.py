"""Runs a module until the supervisor asks it to stop or has gone, and leaves no process behind.

A keeper leads a process group of its own, and ends by killing that group.
"""

import multiprocessing
import os
import runpy
import signal
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

# Docker waits ten seconds after SIGTERM, and Heroku thirty.
GRACE_SECONDS = 8
POLL_SECONDS = 0.2
# macOS's system libraries do not survive a fork.
FORKS = sys.platform != "darwin"
Process = multiprocessing.get_context("fork").Process if FORKS else multiprocessing.Process


def keep(title: str, arguments: list[str], supervisor_id: int, stop: Connection) -> None:
    os.setsid()  # Ctrl-C then reaches it only through the supervisor.
    # A host may signal every process. The keeper has to outlast the others to clear up.
    signal.signal(signal.SIGTERM, lambda *_: None)
    with suppress(OSError):  # Forks all have one command line, so `top` tells them apart by this.
        Path("/proc/self/comm").write_text(title)
    process = Process(target=_run, args=arguments)
    process.start()
    while process.is_alive() and os.getppid() == supervisor_id and not stop.poll(POLL_SECONDS):
        pass

    # Only the parent is asked: django-q2 can hang when its children are signalled too.
    process.terminate()
    # A `join` with a time-out would wait for the process's children too.
    give_up_at = time.monotonic() + GRACE_SECONDS
    while process.is_alive() and time.monotonic() < give_up_at:
        time.sleep(POLL_SECONDS / 10)
    os.killpg(os.getpid(), signal.SIGKILL)


def _run(module: str, *arguments: str) -> None:
    """As `python -m` would."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")
