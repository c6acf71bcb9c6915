"""The memory of all of `mnemo serve`, and another learner's wait, during long work."""

import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from .classroom import Seat
from .results import Figure, Result

KILOBYTE, MEGABYTE = 1024, 1024 * 1024
MAX_MEGABYTES = 450


def memory_result(work: str, sizes: list[float]) -> Result:
    return Result(work, Figure(max(sizes), "MB"), Figure(MAX_MEGABYTES, "MB", "limit"), 1)


def seconds_result(work: str, seconds: float, limit: float, errors: int = 0) -> Result:
    return Result(work, Figure(seconds, "s"), Figure(limit, "s", "limit"), 1, errors=errors)


@contextmanager
def watching(seat: Seat) -> Iterator[tuple[list[float], list[float | None]]]:
    """Samples the memory, while the seat answers a card every second."""
    sizes: list[float] = []
    answers: list[float | None] = []
    server = next(
        pid for pid in _family(os.getpid()) if "mnemo.serving.supervisor" in _proc(pid, "cmdline")
    )
    over = Event()

    def sample() -> None:
        while not over.wait(0.1):
            sizes.append(sum(map(_proportional_size, _family(server))) / MEGABYTE)

    def study() -> None:
        while not over.wait(1):
            answers.extend(seat.answer_at([time.perf_counter()]))

    with ThreadPoolExecutor() as pool:
        running = [pool.submit(sample), pool.submit(study)]
        try:
            yield sizes, answers
        finally:
            over.set()
    for each in running:
        each.result()


def _family(pid: int) -> Iterator[int]:
    yield pid
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        for child in _proc(pid, f"task/{thread.name}/children").split():
            yield from _family(int(child))


def _proportional_size(pid: int) -> int:
    """In bytes. A page that processes share is divided between them."""
    found = re.search(r"^Pss: +(\d+)", _proc(pid, "smaps_rollup"), re.MULTILINE)
    return int(found[1]) * KILOBYTE if found else 0


def _proc(pid: int, name: str) -> str:
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""
