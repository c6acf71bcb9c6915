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
from apps.content.models import Deck
from apps.leitner.deck_counts import DeckCounts, deck_counts
from apps.leitner.intake import Intake
from apps.leitner.workload import Workload
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import join_deck

from .cache import cached
from .material import SIZES, anki_collection
from .results import Figure, Result
from .sites import copy_of, empty, import_file, learner, seeded
from .timing import Clock, interleaved, profile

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
"""One item in so many is also in a deck for revision, which Anki has no way to do."""


def due(clock: Clock) -> Iterator[Result]:
    for size in SIZES:
        with copy_of(_site(size)), TemporaryDirectory() as folder:
            file = shutil.copy(_material(size) / "collection.anki2", folder)
            with closing(Collection(file)) as collection:
                count, tree = partial(_counts, learner()), collection.sched.deck_due_tree
                ours = {each.deck.name: each.due for each in count()[2].values()}
                assert all(ours[each.name] == each.review_count for each in tree().children)
                times = interleaved(count, tree, rounds=30, clock=clock)
            figures = Figure(times[0], "s"), Figure(times[1], "s", "Anki")
            work = f"A tree of {len(ours)} decks with its counts, {size:,} cards"
            yield Result(work, *figures, 1, partial(profile, count, 20))


def _counts(owner: Learner) -> tuple[int, int, dict[int, DeckCounts]]:
    """What Anki's tree gives: the day's due and new cards, and each deck's figures."""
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
    def seed() -> None:
        import_file(_material(size) / "tree.apkg")
        year = Deck.objects.filter(name__startswith="Year 1::")
        items = sorted(year.exclude(items=None).values_list("items", flat=True))
        revision = create_deck(owner=learner(), name="Year 1::Revision", now=timezone.now())
        join_deck(deck=revision, item_ids=items[:: IN_TWO_DECKS // 3])

    return seeded(f"tree-{_material(size).name}", empty(), seed)
