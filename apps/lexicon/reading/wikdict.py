"""WikDict's SQLite files. `translation` has senses; `simple_translation` has every word."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..limits import PackError
from ..records import Credit, Languages, Meaning, Record, Skipped
from .checks import check_declared

CREDIT = Credit("WikDict", "wikdict.com, from Wiktionary's contributors", "CC BY-SA")
LANGUAGES_IN_NAME = re.compile(r"([a-z]{2})-([a-z]{2})")
TABLES = {
    "translation": "SELECT written_rep, trans_list, score, lexentry FROM translation",
    "simple_translation": "SELECT written_rep, trans_list, max_score, '' FROM simple_translation",
}
# As in "spa/perro__sustantivo__1".
PART = re.compile(r"__(.+)__\d+$")


def read_wikdict(path: Path, languages: Languages) -> Iterator[Record]:
    if named := LANGUAGES_IN_NAME.fullmatch(path.stem):
        check_declared(path, Languages(*named.groups()), languages)
    yield CREDIT
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if present.isdisjoint(TABLES):
                raise PackError(f"{path.name} is a database, but not one of WikDict's.")
            explained: set[str] = set()
            for query in [query for table, query in TABLES.items() if table in present]:
                earlier = frozenset(explained)
                for row in db.execute(query):
                    if row[0] not in earlier:
                        explained.add(row[0])
                        yield _meaning(*row)
    except sqlite3.DatabaseError as error:
        raise PackError(f"{path.name} is damaged, or not one of WikDict's files.") from error


def _meaning(word: object, translations: object, score: object, entry: object) -> Record:
    if not (isinstance(word, str) and isinstance(translations, str)):
        return Skipped()
    part = PART.search(str(entry))
    return Meaning(
        word,
        translations.replace(" | ", ", "),
        part[1].replace("_", " ") if part else "",
        score=score if isinstance(score, int | float) else 0,
    )
