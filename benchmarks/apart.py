"""Long work, each time in a fresh process, so that its memory can be measured too."""

import multiprocessing
import os
import resource
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from mnemo import ROOT

from .material import anki_collection, import_into_anki
from .sites import EMAIL, copy_of, opened
from .timing import Clock, Work, profile

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["benchmarks.bulk", "mnemo.urls"])
RSS_A_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024
# Given no list, it starts up, makes its collection and stops.
ANKI_IMPORT = """
import sys
from anki.collection import Collection, ImportCsvRequest
from anki.import_export_pb2 import CsvMetadata
collection = Collection(sys.argv[1])
for path in sys.argv[2:]:
    metadata = collection.get_csv_metadata(path, CsvMetadata.COMMA)
    collection.import_csv(ImportCsvRequest(path=path, metadata=metadata))
    assert collection.card_count()
collection.close()
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """How far the process's peak memory rose."""
    wait: float = 0
    """The longest that another writer was kept out of the database."""


def cost_of(work: Work, start: Path, clock: Clock, *, after: Work | None = None) -> Cost:
    """Runs the work on a copy of the database in `start`. The same process first does `after`
    on another copy, and so has loaded what a running worker has."""
    with copy_of(start) as site, ProcessPoolExecutor(1, PROCESSES) as pool:
        if after:
            with copy_of(start) as spare:
                pool.submit(_measure_on, spare.folder, after, clock).result()
        running = pool.submit(_measure_on, site.folder, work, clock)
        wait = _longest_wait(site.connection.settings_dict["NAME"], running)
        return replace(running.result(), wait=wait)


def cost_to_anki(file: Path, clock: Clock, *, after: Path) -> Cost:
    with ProcessPoolExecutor(1, PROCESSES) as pool:
        pool.submit(_measure_anki, after, clock).result()
        return pool.submit(_measure_anki, file, clock).result()


def cold_cost_of(file: Path, start: Path, clock: Clock) -> float:
    """Start-up is what the same command takes to refuse a file that is not there."""

    def seconds(file: Path, status: int) -> float:
        with copy_of(start) as site:
            command = ["manage.py", "import", str(file), "--user", EMAIL]
            settings = {
                "MNEMO_DATA_DIR": str(site.folder),
                "DJANGO_SETTINGS_MODULE": "mnemo.settings",
            }
            return _seconds_of_process(command, clock, status, settings)

    return seconds(file, 0) - seconds(file.with_name("absent"), 1)


def cold_cost_to_anki(file: Path, clock: Clock) -> float:
    def seconds(*files: str) -> float:
        with TemporaryDirectory() as folder:
            return _seconds_of_process(["-c", ANKI_IMPORT, f"{folder}/c.anki2", *files], clock)

    return seconds(str(file)) - seconds()


def profile_on(start: Path, work: Work) -> str:
    with copy_of(start):
        return profile(work)


def _seconds_of_process(
    arguments: list[str], clock: Clock, status: int = 0, settings: dict[str, str] | None = None
) -> float:
    """The processor's time is counted for this process alone, so a child's is asked for."""
    read = _childrens_processor_time if clock is time.process_time else clock
    start = read()
    ended = subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | (settings or {}),
        capture_output=True,
        check=False,
    )
    assert ended.returncode == status, ended.stderr
    return read() - start


def _childrens_processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _measure_on(folder: Path, work: Work, clock: Clock) -> Cost:
    with opened(folder):
        return _measure(work, clock)


def _measure_anki(file: Path, clock: Clock) -> Cost:
    with anki_collection() as collection:
        cost = _measure(lambda: import_into_anki(collection, file), clock)
        assert collection.card_count()
        return cost


def _measure(work: Work, clock: Clock) -> Cost:
    memory, start = _peak_megabytes(), clock()
    work()
    return Cost(clock() - start, _peak_megabytes() - memory)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RSS_A_MEGABYTE


def _longest_wait(database: str, running: Future[Cost]) -> float:
    longest = 0.0
    with closing(sqlite3.connect(database, timeout=3600, isolation_level=None)) as writer:
        while not running.done():
            start = time.perf_counter()
            writer.execute("BEGIN IMMEDIATE")
            writer.execute("ROLLBACK")
            longest = max(longest, time.perf_counter() - start)
            time.sleep(0.05)
    return longest
