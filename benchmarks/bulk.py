"""Import, export, replay and deletion."""

import json
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

from django.utils import timezone

from apps.memory.operations.binning import delete_deck
from apps.memory.verification import differences
from apps.portability.account.downloads import DOWNLOADS

from .apart import cost_of, cost_to_anki, profile_on
from .cache import cached
from .material import DECK, LARGE, SIZES, SMALL, material, word_pairs
from .results import Figure, Result
from .sites import empty, import_file, learner, studied
from .timing import Clock, Work

ROUNDS = 5
WARM_UP_CARDS = 20
MOST_DECK_ENTRIES = 100_000
A_FEW_SECONDS = 5

Job = tuple[Work, Path]
"""Work, and the database that it starts from."""

# The import with history is both timed and watched for its lock, and once is enough.
cost_once = cache(lambda job, size, clock: cost_of(*job(size), clock))


def csv(clock: Clock) -> Iterator[Result]:
    return _beside_anki("Import a CSV", "words.csv", 2, clock)


def apkg(clock: Clock) -> Iterator[Result]:
    return _beside_anki("Import an `.apkg` with no history", "new.apkg", 4, clock)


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
        ("deck JSON of {:,} entries with levels is imported", _levels_import, MOST_DECK_ENTRIES),
        ("a deck of {:,} cards with history is deleted", _deletion, LARGE),
    )
    for name, job, size in jobs:
        cost, (work, start) = cost_once(job, size, clock), job(size)
        yield Result(
            f"Another writer's wait while {name.format(size)} (in {Figure(cost.seconds, 's')})",
            Figure(cost.wait, "s"),
            Figure(A_FEW_SECONDS, "s", "limit"),
            1,
            partial(profile_on, start, work),
        )


def _beside_anki(name: str, file_name: str, target: int, clock: Clock) -> Iterator[Result]:
    tiny = material(WARM_UP_CARDS) / file_name
    warm_up = partial(import_file, tiny)
    for size in SIZES:
        file = material(size) / file_name
        work, start = _import(file)
        rounds = [
            (cost_of(work, start, clock, after=warm_up), cost_to_anki(file, clock, after=tiny))
            for _ in range(ROUNDS)
        ]
        ours, anki = (median(cost.seconds for cost in side) for side in zip(*rounds, strict=True))
        figures = Figure(ours, "s"), Figure(anki, "s", "Anki")
        yield Result(f"{name}, {size:,} cards", *figures, target, partial(profile_on, start, work))


def _import(file: Path) -> Job:
    return partial(import_file, file), empty()


def _list_import(size: int) -> Job:
    return _import(material(size) / "words.csv")


def _history_import(size: int) -> Job:
    return _import(material(size) / "studied.apkg")


def _levels_import(size: int) -> Job:
    def write(folder: Path) -> None:
        entries = [
            {"source": source, "target": target, "sourceLevel": 1 + n % 7, "targetLevel": 1 + n % 3}
            for n, (source, target) in enumerate(word_pairs(size))
        ]
        (folder / "deck.json").write_text(json.dumps({"name": DECK, "entries": entries}))

    return _import(cached(f"levels-{size}", write) / "deck.json")


def _deletion(size: int) -> Job:
    return _delete_the_deck, studied(size)


def _delete_the_deck() -> None:
    delete_deck(deck=learner().decks.get(name=DECK), now=timezone.now())


def _export(format: str) -> None:
    with TemporaryFile() as file:
        file.writelines(DOWNLOADS[format].write(learner(), timezone.now()))


def _replay() -> None:
    assert not list(differences(learner().cards.all()))
