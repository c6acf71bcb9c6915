"""Import, export and replay."""

import json
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

from django.utils import timezone

from apps.memory.verification import differences
from apps.portability.account.downloads import DOWNLOADS

from .apart import cold_cost_of, cold_cost_to_anki, cost_of, cost_to_anki, profile_on
from .cache import cached
from .material import DECK, LARGE, SIZES, SMALL, WAITS, material, revised, word_pairs
from .results import Figure, Result
from .sites import MIGRATIONS, copy_of, empty, import_file, learner, studied
from .timing import Clock, Work

ROUNDS = 5
WARM_UP_CARDS = 20
MOST_DECK_ENTRIES = 100_000
HISTORY_ROUNDS = 3
MAX_WAIT_SECONDS = 1
MAX_IMPORT_MEGABYTES = 200

Job = tuple[Work, Path]
"""Work, and the database that it starts from."""

# The import with history is both timed and watched for its lock, and once is enough.
cost_once = cache(lambda job, size, clock: cost_of(*job(size), clock))


def csv(clock: Clock) -> Iterator[Result]:
    """Each side's time is that of a whole process, less that of one which imports nothing."""
    file = material(LARGE) / "words.csv"
    rounds = [
        (cold_cost_of(file, empty(), clock), cold_cost_to_anki(file, clock)) for _ in range(ROUNDS)
    ]
    ours, anki = map(median, zip(*rounds, strict=True))
    yield Result(
        f"`mnemo import` of {LARGE:,} rows, cold, less start-up",
        Figure(ours, "s"),
        Figure(anki, "s", "Anki"),
        2.5,
        partial(profile_on, empty(), partial(import_file, file)),
    )


def apkg(clock: Clock) -> Iterator[Result]:
    for size in SIZES:
        name = f"Import an `.apkg` with no history, {size:,} cards"
        yield _beside_anki(name, "new.apkg", size, clock, target=4, rounds=ROUNDS)[0]


def history(clock: Clock) -> Iterator[Result]:
    name = f"Import an `.apkg` with {LARGE * len(WAITS):,} reviews"
    time, peak = _beside_anki(name, "studied.apkg", LARGE, clock, target=5, rounds=HISTORY_ROUNDS)
    yield time
    limit = Figure(MAX_IMPORT_MEGABYTES, "MB", "limit")
    yield Result(f"{name}: rise in memory", Figure(peak, "MB"), limit, 1)


def growth(clock: Clock) -> Iterator[Result]:
    jobs = {
        "Import a CSV": _list_import,
        "Import an `.apkg` with history": _history_import,
        "Export the account as JSON": lambda size: (partial(_export, "json"), studied(size)),
        "Export the account as `.apkg`": lambda size: (partial(_export, "apkg"), studied(size)),
        "Replay every log": lambda size: (_replay, studied(size)),
    }
    for name, job in jobs.items():
        # The short run comes before and after the long one, in case the machine's pace changes.
        before = cost_of(*job(SMALL), clock)
        large, after = cost_once(job, LARGE, clock), cost_of(*job(SMALL), clock)
        label, (work, start) = f"{SMALL:,} cards", job(LARGE)
        seconds = Figure((before.seconds + after.seconds) / 2, "s", label)
        show = partial(profile_on, start, work)
        yield Result(
            f"{name}, {LARGE:,} cards: time", Figure(large.seconds, "s"), seconds, 12, show
        )
        memory = Figure(large.megabytes, "MB"), Figure(before.megabytes, "MB", label)
        yield Result(f"{name}, {LARGE:,} cards: memory", *memory, 12)


def lock(clock: Clock) -> Iterator[Result]:
    jobs = (
        ("a CSV of {:,} rows is imported", _list_import, LARGE),
        ("an `.apkg` of {:,} cards with history is imported", _history_import, LARGE),
        ("a later `.apkg` changes {:,} notes and reviews each card", _later_import, LARGE),
        ("an account of {:,} cards with history is restored", _restore, LARGE),
        ("deck JSON of {:,} entries with levels is imported", _levels_import, MOST_DECK_ENTRIES),
    )
    for name, job, size in jobs:
        cost, (work, start) = cost_once(job, size, clock), job(size)
        yield Result(
            f"Another writer's wait while {name.format(size)} (in {Figure(cost.seconds, 's')})",
            Figure(cost.wait, "s"),
            Figure(MAX_WAIT_SECONDS, "s", "limit"),
            1,
            partial(profile_on, start, work),
        )


def _beside_anki(
    name: str, file_name: str, size: int, clock: Clock, *, target: int, rounds: int
) -> tuple[Result, float]:
    """With the most that Mnemo's memory rose by."""
    file, tiny = material(size) / file_name, material(WARM_UP_CARDS) / file_name
    work, start = _import(file)
    warm_up = partial(import_file, tiny)
    costs = [
        (cost_of(work, start, clock, after=warm_up), cost_to_anki(file, clock, after=tiny))
        for _ in range(rounds)
    ]
    ours, anki = (median(cost.seconds for cost in side) for side in zip(*costs, strict=True))
    figures = Figure(ours, "s"), Figure(anki, "s", "Anki")
    result = Result(name, *figures, target, partial(profile_on, start, work))
    return result, max(cost.megabytes for cost, _ in costs)


def _import(file: Path) -> Job:
    return partial(import_file, file), empty()


def _list_import(size: int) -> Job:
    return _import(material(size) / "words.csv")


def _history_import(size: int) -> Job:
    return _import(material(size) / "studied.apkg")


def _later_import(size: int) -> Job:
    return partial(import_file, revised(size) / "revised.apkg"), studied(size)


def _restore(size: int) -> Job:
    def write(folder: Path) -> None:
        with copy_of(studied(size)), (folder / "account.json").open("wb") as file:
            DOWNLOADS["json"].write(learner(), file, timezone.now())

    return _import(cached(f"account-{size}", write, MIGRATIONS) / "account.json")


def _levels_import(size: int) -> Job:
    def write(folder: Path) -> None:
        entries = [
            {"source": source, "target": target, "sourceLevel": 1 + n % 7, "targetLevel": 1 + n % 3}
            for n, (source, target) in enumerate(word_pairs(size))
        ]
        (folder / "deck.json").write_text(json.dumps({"name": DECK, "entries": entries}))

    return _import(cached(f"levels-{size}", write) / "deck.json")


def _export(format: str) -> None:
    with TemporaryFile() as file:
        DOWNLOADS[format].write(learner(), file, timezone.now())


def _replay() -> None:
    assert not list(differences(learner().cards.all()))
