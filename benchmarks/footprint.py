"""The memory of all of `mnemo serve`, while a large package goes in and out through the pages."""

import csv
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

from anki.collection import Collection, ExportAnkiPackageOptions
from django.core.management import call_command

from .cache import cached
from .classroom import Seat, enrol
from .material import import_into_anki
from .results import Figure, Result
from .serving import serving, throwaway_postgresql
from .sites import add_learner, opened
from .tab import Tab
from .timing import Clock

KILOBYTE, MEGABYTE = 1024, 1024 * 1024
MAX_MEGABYTES = 450
MAX_REQUEST_SECONDS = 30
MAX_ANSWER_SECONDS = 1
CLASSMATES_CARDS = 999
# The share of a package that each kind fills, and the size of one. The rest is the collection.
MEDIA = {"mp4": (0.30, 45 * MEGABYTE), "jpg": (0.25, 300 * KILOBYTE), "mp3": (0.43, 8 * KILOBYTE)}


def memory_sqlite(clock: Clock) -> Iterator[Result]:
    yield from _rounds("SQLite", lambda: [""])


def memory_postgresql(clock: Clock) -> Iterator[Result]:
    yield from _rounds("PostgreSQL", throwaway_postgresql)


def _rounds(database: str, new_url: Callable[[], Iterable[str]]) -> Iterator[Result]:
    if not Path("/proc/self/smaps_rollup").exists():
        print("Skipped memory: it is read from Linux's /proc.", file=sys.stderr)
        return
    for megabytes, has_script in ((150, True), (500, True), (500, False)):
        for url in new_url():
            yield from _measure(database, url, megabytes, has_script=has_script)


def _measure(database: str, url: str, megabytes: int, *, has_script: bool) -> Iterator[Result]:
    made = cached(f"media-{megabytes}", partial(_generate, megabytes), "benchmarks/footprint.py")
    work = f"{megabytes} MB package on {database}{'' if has_script else ', with no script'}"
    with TemporaryDirectory() as folder, opened(Path(folder), url) as site:
        call_command("migrate", verbosity=0)
        owner, classmate = add_learner("owner@example.com"), enrol(0, CLASSMATES_CARDS)
        with serving(site) as address:
            tab, seat = Tab(address, owner), Seat(address, classmate)
            with _watching(seat) as (sizes, answers):
                tab.import_package(made / "media.apkg", has_script=has_script)
            stored = sum(owner.media.values_list("size", flat=True))
            assert stored > 0.9 * megabytes * MEGABYTE, "The media did not arrive."
            yield _memory(f"{work}: whole instance, from upload to report", sizes)
            yield _seconds(f"{work}: longest request", tab.longest, MAX_REQUEST_SECONDS)
            longest, errors = max(filter(None, answers)), answers.count(None)
            yield _seconds(f"{work}: another's longest answer", longest, MAX_ANSWER_SECONDS, errors)
            if has_script:
                with _watching(seat) as (sizes, _):
                    assert all(tab.export(kind) > stored for kind in ("apkg", "csv", "json"))
                yield _memory(f"{work}: whole instance, through three exports", sizes)


def _memory(work: str, sizes: list[float]) -> Result:
    return Result(work, Figure(max(sizes), "MB"), Figure(MAX_MEGABYTES, "MB", "limit"), 1)


def _seconds(work: str, seconds: float, limit: float, errors: int = 0) -> Result:
    return Result(work, Figure(seconds, "s"), Figure(limit, "s", "limit"), 1, errors=errors)


@contextmanager
def _watching(seat: Seat) -> Iterator[tuple[list[float], list[float | None]]]:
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


def _generate(megabytes: int, folder: Path) -> None:
    """A note for each file, and files of random bytes, which nothing can compress."""
    luck = Random(megabytes)
    with TemporaryDirectory() as work, closing(Collection(f"{work}/collection.anki2")) as anki:
        names = []
        for kind, (share, size) in MEDIA.items():
            for start in range(0, filled := int(share * megabytes * MEGABYTE), size):
                names.append(f"{len(names)}.{kind}")
                data = luck.randbytes(min(size, filled - start))
                Path(anki.media.dir(), names[-1]).write_bytes(data)
        luck.shuffle(names)
        notes = Path(work, "notes.csv")
        with notes.open("w", newline="") as file:
            file.write("#html:true\n")
            csv.writer(file).writerows((f"Word {name}", _showing(name)) for name in names)
        import_into_anki(anki, notes)
        options = ExportAnkiPackageOptions(with_media=True)
        anki.export_anki_package(out_path=str(folder / "media.apkg"), options=options, limit=None)


def _showing(name: str) -> str:
    return f'<img src="{name}">' if name.endswith("jpg") else f"[sound:{name}]"
