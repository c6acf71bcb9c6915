"""The studied collection with subdecks, tags, flags, a third field, and notes of every age."""

import shutil
import time
from functools import partial
from pathlib import Path
from random import Random

from anki.collection import Collection, ExportAnkiPackageOptions

from .cache import cached
from .material import DAY, DECK, anki_collection


def varied(size: int) -> Path:
    """Holds collection.anki2 and varied.apkg."""

    def generate(folder: Path) -> None:
        with anki_collection(size) as collection:
            _add_examples(collection)
            collection.db.transact(partial(_vary, collection))
            options = ExportAnkiPackageOptions(with_scheduling=True)
            package = str(folder / "varied.apkg")
            collection.export_anki_package(out_path=package, options=options, limit=None)
            collection.close()
            shutil.copy(collection.path, folder)

    return cached(f"varied-{size}", generate, "benchmarks/varied.py")


def _add_examples(collection: Collection) -> None:
    """A third field, which the answer shows. A fifth of the notes fill it, with some markup."""
    basic = collection.models.by_name("Basic")
    assert basic is not None
    collection.models.add_field(basic, collection.models.new_field("Example"))
    basic["tmpls"][0]["afmt"] += "{{#Example}}<div>{{Example}}</div>{{/Example}}"
    collection.models.update_dict(basic)


def _vary(collection: Collection) -> None:
    luck, now, db = Random(1), int(time.time()), collection.db
    decks = [
        collection.decks.id(f"{DECK}::Year {year}::Week {week}")
        for year in range(1, 6)
        for week in range(1, 21)
    ]
    notes, cards = [], []
    rows = db.all("SELECT n.id, c.id, flds FROM notes n JOIN cards c ON nid = n.id ORDER BY n.id")
    for place, (note_id, card_id, fields) in enumerate(rows):
        front, back, _ = fields.split("\x1f")
        example = f"<i>{back}</i>, <b>{front}</b>." if luck.random() < 0.2 else ""
        tags = f" exam{luck.randint(1, 9)}::topic_{luck.randint(1, 20)} source{place % 7} "
        added = (now - (len(rows) - place) // 50 * DAY) * 1000 - place % 50
        edited = luck.randint(added // 1000, now)
        notes.append((added, edited, f"{front}\x1f{back}\x1f{example}", tags, note_id))
        flag = luck.randint(1, 4) if luck.random() < 0.02 else 0
        cards.append((added, decks[place * len(decks) // len(rows)], flag, card_id))
    db.executemany("UPDATE notes SET id = ?, mod = ?, flds = ?, tags = ? WHERE id = ?", notes)
    db.executemany("UPDATE cards SET nid = ?, did = ?, flags = ? WHERE id = ?", cards)
    db.execute("UPDATE revlog SET cid = (SELECT nid FROM cards WHERE cards.id = cid)")
    db.execute("UPDATE cards SET id = nid")
    unseen = [(row[0],) for row in luck.sample(cards, len(cards) // 10)]
    db.executemany("DELETE FROM revlog WHERE cid = ?", unseen)
    db.executemany("UPDATE cards SET type = 0, queue = 0, ivl = 0, reps = 0 WHERE id = ?", unseen)
    suspended = [(row[0],) for row in luck.sample(cards, len(cards) // 20)]
    db.executemany("UPDATE cards SET queue = -1 WHERE id = ?", suspended)
    db.execute(
        "UPDATE cards SET lapses = (SELECT count() FROM revlog WHERE cid = cards.id AND ease = 1"
        " AND id > (SELECT min(id) FROM revlog WHERE cid = cards.id))"
    )
