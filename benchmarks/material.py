"""The same generated deck as a list, as packages, and as a collection of Anki's."""

import csv
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageRequest,
    ImportCsvRequest,
)
from anki.import_export_pb2 import CsvMetadata, ImportAnkiPackageOptions

from .cache import cached

SMALL, LARGE = SIZES = (5_000, 50_000)
DECK = "Words"
SYLLABLES = [first + second for first in "bcdfglmnprstv" for second in "aeiouaeiouéèüñ"]
WAITS = (1, 1, 2, 3, 5, 8, 13, 21, 34, 55)
"""The days after each of a card's ten reviews."""
DUE_IN = range(-2, WAITS[-1])
DAY = 24 * 60 * 60


def material(size: int) -> Path:
    """Holds words.csv, new.apkg, studied.apkg and collection.anki2."""
    return cached(f"material-{size}", partial(_generate, size))


def revised(size: int) -> Path:
    """Holds revised.apkg: the studied deck, with each note edited and answered again."""

    def generate(folder: Path) -> None:
        with anki_collection(size) as collection:
            collection.db.transact(partial(_revise, collection))
            _export(collection, folder / "revised.apkg")

    return cached(f"revised-{size}", generate)


def word_pairs(size: int) -> list[tuple[str, str]]:
    luck = Random(size)

    def word() -> str:
        return "".join(luck.choices(SYLLABLES, k=luck.randint(2, 4)))

    pairs: dict[str, str] = {}
    while len(pairs) < size:
        pairs[word()] = f"{word()} {word()}"
    return list(pairs.items())


@contextmanager
def anki_collection(size: int | None = None) -> Iterator[Collection]:
    """A copy of the studied collection or, with no size, an empty one."""
    with TemporaryDirectory() as folder:
        if size:
            shutil.copy(material(size) / "collection.anki2", folder)
        with closing(Collection(f"{folder}/collection.anki2")) as collection:
            yield collection


def import_into_anki(collection: Collection, file: Path) -> None:
    if file.suffix == ".apkg":
        options = ImportAnkiPackageOptions(with_scheduling=True)
        collection.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(file), options=options)
        )
    else:
        metadata = collection.get_csv_metadata(str(file), CsvMetadata.COMMA)
        metadata.deck_id = collection.decks.id(DECK)
        collection.import_csv(ImportCsvRequest(path=str(file), metadata=metadata))


def _generate(size: int, folder: Path) -> None:
    with (folder / "words.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(word_pairs(size))
    with closing(Collection(str(folder / "collection.anki2"))) as collection:
        import_into_anki(collection, folder / "words.csv")
        assert collection.card_count() == size
        _export(collection, folder / "new.apkg")
        collection.db.transact(partial(_study, collection))
        _export(collection, folder / "studied.apkg")


def _export(collection: Collection, file: Path) -> None:
    options = ExportAnkiPackageOptions(with_scheduling=True)
    collection.export_anki_package(out_path=str(file), options=options, limit=None)


def _study(collection: Collection) -> None:
    """Ten reviews a card, one in ten of them missed. About 5% of the cards are due."""
    luck, now, today = Random(0), int(time.time()), collection.sched.today
    log, cards = [], []
    for number, card_id in enumerate(sorted(collection.find_cards(""))):
        due_in = luck.choice(DUE_IN)
        for days_before_due in accumulate(reversed(WAITS)):
            at = (now + (due_in - days_before_due) * DAY) * 1000 - number
            log.append((at, card_id, 1 if luck.random() < 0.1 else 3))
        cards.append((today + due_in, WAITS[-1], len(WAITS), card_id))
    collection.db.executemany(
        "INSERT INTO revlog VALUES (?, ?, 0, ?, 1, 1, 2500, 4000, 1)", sorted(log)
    )
    collection.db.executemany(
        "UPDATE cards SET type = 2, queue = 2, factor = 2500, due = ?, ivl = ?, reps = ?"
        " WHERE id = ?",
        cards,
    )
    options = collection.decks.get_config(1)
    options["rev"]["perDay"] = 9999
    collection.decks.update_config(options)
    collection.decks.select(collection.decks.id(DECK))


def _revise(collection: Collection) -> None:
    now = int(time.time())
    collection.db.execute("UPDATE notes SET flds = flds || ' again', mod = ?", now + 1)
    collection.db.execute("UPDATE cards SET due = due + ivl")
    collection.db.executemany(
        "INSERT INTO revlog VALUES (?, ?, 0, 3, 1, 1, 2500, 4000, 1)",
        [(now * 1000 - number, card) for number, card in enumerate(collection.find_cards(""))],
    )
