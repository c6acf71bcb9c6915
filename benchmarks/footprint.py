"""The memory of all of `mnemo serve`, while a large package goes in and out through the pages."""

import csv
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from anki.collection import Collection, ExportAnkiPackageOptions
from django.core.management import call_command

from .cache import cached
from .classroom import Seat, enrol
from .material import import_into_anki
from .results import Result
from .serving import serving, throwaway_postgresql
from .sites import add_learner, opened
from .tab import Tab
from .timing import Clock
from .watching import KILOBYTE, MEGABYTE, memory_result, seconds_result, watching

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
            with watching(seat) as (sizes, answers):
                tab.import_package(made / "media.apkg", has_script=has_script)
            stored = sum(owner.media.values_list("size", flat=True))
            assert stored > 0.9 * megabytes * MEGABYTE, "The media did not arrive."
            yield memory_result(f"{work}: whole instance, from upload to report", sizes)
            yield seconds_result(f"{work}: longest request", tab.longest, MAX_REQUEST_SECONDS)
            longest, errors = max(filter(None, answers)), answers.count(None)
            yield seconds_result(
                f"{work}: another's longest answer", longest, MAX_ANSWER_SECONDS, errors
            )
            if has_script:
                with watching(seat) as (sizes, _):
                    assert all(tab.export(kind) > stored for kind in ("apkg", "csv", "json"))
                yield memory_result(f"{work}: whole instance, through three exports", sizes)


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
