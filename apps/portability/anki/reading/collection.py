"""The SQLite database inside a package."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from ...outcomes import UnusableFileError
from ..limits import MAX_CARDS, MAX_DECKS, MAX_REVIEWS, MAX_REVIEWS_A_CARD
from ..records import FLAG_BITS, AnkiCard, AnkiNote, LogKind, LogRow, guid_key
from . import setup
from .archive import DAMAGED, TOO_LARGE, Archive, refusing_damage
from .protobuf import decoded

HOME_DECK = "CASE WHEN odid THEN odid ELSE did END"
HOME_DUE = "CASE WHEN odid AND odue THEN odue ELSE due END"
# Reading a view, a virtual table or a generated column runs code of the file's choosing.
COMPUTED = """
    SELECT count(*) FROM sqlite_master AS t WHERE t.type = 'view'
    OR t.type = 'table' AND (NOT t.rootpage OR (SELECT max(hidden) FROM pragma_table_xinfo(t.name)))
"""


# SQLite lets any column hold any type, and some programs that write packages make use of that.
def _numbers(*columns: str) -> str:
    return ", ".join(f"CAST(ifnull({column}, 0) AS INTEGER)" for column in columns)


def _texts(*columns: str) -> str:
    return ", ".join(f"CAST(ifnull({column}, '') AS TEXT)" for column in columns)


@contextmanager
def open_collection(archive: Archive) -> Iterator["Collection"]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "collection"
        with path.open("wb") as file:
            archive.copy_collection(file)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            yield Collection(db)


class Collection:
    @refusing_damage()
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.text_factory = decoded
        db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
        if self._number(COMPUTED) or not self._number("SELECT count(*) FROM col"):
            raise UnusableFileError(DAMAGED)
        has_tables = self._number("SELECT count(*) FROM sqlite_master WHERE name = 'notetypes'")
        self.setup = setup.from_tables(db) if has_tables else setup.from_json(db)
        created = self._number(f"SELECT {_numbers('crt')} FROM col")
        self._created = datetime.fromtimestamp(created, UTC)
        self.note_count = self._count("notes", "notes", MAX_CARDS)
        self.card_count = self._count("cards", "cards", MAX_CARDS)
        self.log_count = self._count("revlog", "reviews", MAX_REVIEWS)
        self._count(f"(SELECT DISTINCT {HOME_DECK} FROM cards)", "decks", MAX_DECKS)
        self._log_is_indexed = False
        self.packed_at = self._number(f"SELECT {_numbers('mod')} FROM col")
        """In milliseconds."""

    @cached_property
    @refusing_damage()
    def has_history(self) -> bool:
        return bool(self.log_count or self._number("SELECT count(*) FROM cards WHERE type"))

    @cached_property
    @refusing_damage()
    def may_lack_scheduling(self) -> bool:
        """Exported without it, every card is new, and none is suspended, buried or flagged."""
        marked = "SELECT count(*) FROM cards WHERE queue OR flags"
        return not (self.has_history or self._number(marked))

    @refusing_damage()
    def first_date(self, zone: tzinfo) -> date:
        """The date from which due days count. Old collections do not say where they were made."""
        if (minutes_west := self.setup.settings.creationOffset) is None:
            return self._created.astimezone(zone).date()
        return (self._created - timedelta(minutes=minutes_west)).date()

    def deck_name(self, deck_id: int) -> str:
        return self.setup.deck_names.get(deck_id, "Default")

    @refusing_damage()
    def deck_sizes(self) -> list[tuple[str, int]]:
        rows = self._db.execute(f"SELECT {_numbers(HOME_DECK)}, count(*) FROM cards GROUP BY 1")
        return sorted((self.deck_name(deck_id), count) for deck_id, count in rows)

    @refusing_damage()
    def oldest_notes(self, count: int) -> dict[str, list[str]]:
        """By deck name, the guids of so many of its notes."""
        rows = self._db.execute(
            f"""SELECT {_numbers("home", "notes.id")}, {_texts("guid")} FROM (
                SELECT home, nid, row_number() OVER (PARTITION BY home ORDER BY nid) AS place
                FROM (SELECT DISTINCT {HOME_DECK} AS home, nid FROM cards)
            ) JOIN notes ON notes.id = nid WHERE place <= ?""",
            (count,),
        )
        guids = defaultdict(list)
        for deck_id, note_id, guid in rows:
            guids[self.deck_name(deck_id)].append(guid_key(guid, note_id))
        return guids

    @refusing_damage()
    def cards(self) -> list[AnkiCard]:
        numbers = _numbers(
            "id", "nid", HOME_DECK, "ord", "type", "queue", HOME_DUE, "ivl", "factor"
        )
        columns = f"{numbers}, {_numbers('flags')} & {FLAG_BITS}, {_texts('data')}"
        rows = self._db.execute(f"SELECT {columns} FROM cards ORDER BY 4, 1")
        return list(map(AnkiCard._make, rows))

    def notes(self) -> Iterator[AnkiNote]:
        columns = (_numbers("id"), _texts("guid"), _numbers("mid", "mod"), _texts("tags", "flds"))
        with refusing_damage():
            for note_id, guid, *rest in self._db.execute(f"SELECT {', '.join(columns)} FROM notes"):
                yield AnkiNote(note_id, guid_key(guid, note_id), *rest)

    @refusing_damage()
    def log_of(self, card_id: int) -> list[LogRow]:
        if not self._log_is_indexed:
            self._index_log()
        query = (
            "SELECT id, ease, factor, time, type FROM temp.log WHERE cid = ? ORDER BY id LIMIT ?"
        )
        rows = self._db.execute(query, (card_id, MAX_REVIEWS_A_CARD + 1)).fetchall()
        if len(rows) > MAX_REVIEWS_A_CARD:
            raise UnusableFileError(f"A card has over {MAX_REVIEWS_A_CARD:,} reviews.")
        return list(map(LogRow._make, rows))

    @refusing_damage()
    def log_sizes(self) -> dict[int, int]:
        """By card."""
        return dict(self._db.execute(f"SELECT {_numbers('cid')}, count(*) FROM revlog GROUP BY 1"))

    @refusing_damage()
    def has_review_at(self, milliseconds: int) -> bool:
        found = self._db.execute("SELECT 1 FROM revlog WHERE id = ?", (milliseconds,))
        return found.fetchone() is not None

    @refusing_damage()
    def cards_a_day(self, days: int) -> list[int]:
        """How many cards were reviewed on each of the last days that saw any."""
        rows = self._db.execute(
            "SELECT count(DISTINCT cid) FROM revlog WHERE ease > 0 AND type > 0"
            " GROUP BY (id / 1000 - ?1) / 86400 ORDER BY max(id) DESC LIMIT ?2",
            (int(self._created.timestamp()), days),
        )
        return [count for (count,) in rows]

    def _index_log(self) -> None:
        """A package need not have an index of its own, and cannot be written to."""
        button = "ease"
        if self.setup.settings.schedVer == 1:  # Learning had no Hard button then.
            learning = f"type IN ({LogKind.LEARNING}, {LogKind.RELEARNING})"
            button = f"ease + ({learning} AND ease IN (2, 3))"
        self._db.executescript(f"""
            CREATE TEMP TABLE log (cid, id, ease, factor, time, type, PRIMARY KEY (cid, id))
                WITHOUT ROWID;
            INSERT OR IGNORE INTO temp.log
                SELECT {_numbers("cid", "id", button, "factor", "time", "type")}
                FROM revlog ORDER BY 1, 2;
        """)
        self._log_is_indexed = True

    def _count(self, rows: str, noun: str, limit: int) -> int:
        count = self._number(f"SELECT count(*) FROM {rows}")
        if count > limit:
            raise UnusableFileError(f"This package has over {limit:,} {noun}. {TOO_LARGE}")
        return count

    def _number(self, query: str) -> int:
        number: int = self._db.execute(query).fetchone()[0]
        return number
