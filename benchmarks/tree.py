"""The tree with its counts, for a student's collection of some hundreds of decks."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from anki.collection import Collection, ExportAnkiPackageOptions
from django.utils import timezone

from apps.accounts.models import Learner
from apps.leitner.deck_counts import DeckCounts, deck_counts
from apps.leitner.intake import Intake
from apps.leitner.workload import Workload
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import join_deck

from .cache import cached
from .material import SIZES, anki_collection
from .results import Figure, Result
from .sites import copy_of, empty, import_file, learner, seeded
from .timing import Clock, Work, interleaved, profile

LEAVES = [
    f"Year {year}::Subject {subject}::Topic {topic}::Lecture {lecture}"
    for year in range(1, 4)
    for subject in range(1, 7)
    for topic in range(1, 5)
    for lecture in range(1, 6)
]
"""With those above them, 453 decks."""
NEW_SHARE = 0.3
IN_TWO_DECKS = 50
"""Anki has no way to put a card in two decks, so that row has no target."""


def due(clock: Clock) -> Iterator[Result]:
    for size in SIZES:
        with copy_of(_site(size)), TemporaryDirectory() as folder:
            file = shutil.copy(_material(size) / "collection.anki2", folder)
            with closing(Collection(file)) as collection:
                yield from _beside(collection, f"{size:,} cards", clock)


def _beside(collection: Collection, cards: str, clock: Clock) -> Iterator[Result]:
    owner, theirs = learner(), collection.sched.deck_due_tree

    def result(name: str, work: Work, target: float | None) -> Result:
        ours, anki = interleaved(work, theirs, rounds=30, clock=clock)
        figures = Figure(ours, "s"), Figure(anki, "s", "Anki")
        return Result(f"{name}, {cards}", *figures, target, partial(profile, work, 20))

    tree = partial(_tree, owner)
    due = {each.deck.name: each.due for each in tree().values()}
    assert all(due[each.name] == each.review_count for each in theirs().children)
    yield result(f"A tree of {len(due)} decks with its counts", tree, 1)
    yield result("That tree and the daily review's totals", partial(_today, owner), None)
    items = sorted(owner.items.values_list("id", flat=True))[::IN_TWO_DECKS]
    revision = create_deck(owner=owner, name="Year 1::Revision", now=timezone.now())
    join_deck(deck=revision, item_ids=items)
    yield result(f"That tree with one item in {IN_TWO_DECKS} in two decks", tree, None)


def _tree(owner: Learner) -> dict[int, DeckCounts]:
    return deck_counts(Workload(owner, timezone.now()))


def _today(owner: Learner) -> tuple[int, int, dict[int, DeckCounts]]:
    workload = Workload(owner, timezone.now())
    return workload.due, Intake(workload).count, deck_counts(workload)


def _material(size: int) -> Path:
    def generate(folder: Path) -> None:
        with anki_collection(size) as collection:
            _spread(collection)
            options = ExportAnkiPackageOptions(with_scheduling=True)
            collection.export_anki_package(
                out_path=str(folder / "tree.apkg"), options=options, limit=None
            )
            collection.close()
            shutil.copy(collection.path, folder)

    return cached(f"tree-material-{size}", generate, "benchmarks/tree.py")


def _spread(collection: Collection) -> None:
    """Over the decks, with some cards of each made new again."""
    cards, luck = sorted(collection.find_cards("")), Random(0)
    old = collection.decks.get_current_id()
    for number, name in enumerate(LEAVES):
        share = cards[len(cards) * number // len(LEAVES) : len(cards) * (number + 1) // len(LEAVES)]
        collection.set_deck(share, collection.decks.id(name) or 0)
    collection.decks.remove([old])
    new = [card for card in cards if luck.random() < NEW_SHARE]
    collection.sched.schedule_cards_as_new(new, reset_counts=True)
    collection.db.execute("DELETE FROM revlog WHERE cid IN (SELECT id FROM cards WHERE type = 0)")


def _site(size: int) -> Path:
    material = _material(size)
    return seeded(f"site-of-{material.name}", empty(), partial(import_file, material / "tree.apkg"))
