"""Gathers records, without their repeats."""

import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from apps.material.lemmas import listed_lemma, lower
from apps.material.words import base_code

from .. import limits
from ..limits import PackError
from ..reading.checks import check_written_in, licence_of_work
from ..records import Credit, Inflection, Languages, Link, Meaning, Numbered, Pair, Record, Skipped

SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE meaning (headword, text, part, reading, score, source, key, is_new,
        UNIQUE (headword, reading, text));
    CREATE TABLE form (key, headword, UNIQUE (key, headword));
    CREATE TABLE sentence (number INTEGER PRIMARY KEY, text UNIQUE, author, source, is_new);
    CREATE TABLE translation (sentence INTEGER, text, UNIQUE (sentence, text));
    CREATE TABLE link (first INTEGER, second INTEGER, PRIMARY KEY (first, second)) WITHOUT ROWID;
    CREATE TABLE numbered (number INTEGER PRIMARY KEY, text, author, is_translation, source);
"""
RECORDS_PER_REPORT = 1000
SAMPLE_MEANINGS = 2000


@dataclass(frozen=True)
class Added:
    """What the files held, each counted once."""

    headwords: int
    sentences: int
    skipped: int


def tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).replace("\0", " ").split())
    return text.encode(errors="replace").decode()


class Staging:
    def __init__(self, path: Path, languages: Languages) -> None:
        self.db = sqlite3.connect(path)
        self.db.executescript(SCHEMA)
        self.languages = languages
        self.credits: list[Credit] = []
        self._source = self._skipped = 0
        self._is_new = self._has_links = False

    def close(self) -> None:
        self.db.close()

    def count(self, rows: str) -> int:
        return int(self.db.execute(f"SELECT COUNT(*) FROM ({rows})").fetchone()[0])

    def keep(self, records: Iterable[Record], report: Callable[[], object]) -> None:
        """What the pack has already."""
        self._take(records, report)

    def add(self, name: str, records: Iterable[Record], report: Callable[[], object]) -> None:
        self._is_new = True
        last = self.count("SELECT 1 FROM meaning")
        if not self._take(records, report):
            raise PackError(f"{name} has nothing for {self.languages}.")
        query = "SELECT text FROM meaning WHERE rowid > ? LIMIT ?"
        sample = "\n".join(text for (text,) in self.db.execute(query, [last, SAMPLE_MEANINGS]))
        check_written_in(self.languages.into, sample, what=f"The meanings in {name}")

    def finish(self, report: Callable[[], object]) -> Added:
        self._pair_numbered(report)
        added = Added(
            self.count("SELECT DISTINCT headword FROM meaning WHERE is_new"),
            self.count("SELECT 1 FROM sentence WHERE is_new"),
            self._skipped,
        )
        if self._is_new and not (added.headwords or added.sentences or self._has_forms()):
            raise PackError(f"These files have no words or sentences for {self.languages}.")
        if self.count("SELECT DISTINCT headword FROM meaning") > limits.MAX_HEADWORDS:
            raise PackError(f"A pack can have {limits.MAX_HEADWORDS:,} headwords at most.")
        self.db.executescript("""
            CREATE INDEX meaning_by_key ON meaning (key);
            CREATE INDEX meaning_by_reading ON meaning (reading) WHERE reading != '';
            CREATE INDEX translation_by_text ON translation (text);
        """)
        return added

    def _has_forms(self) -> bool:
        """A file of inflections alone adds to a dictionary that is there."""
        return bool(self.count("SELECT 1 FROM form JOIN meaning USING (headword) LIMIT 1"))

    def _take(self, records: Iterable[Record], report: Callable[[], object]) -> int:
        """Returns how many were of use."""
        takers: dict[type, Callable[[Any], bool]] = {
            Credit: self._credit,
            Meaning: self._meaning,
            Inflection: self._inflection,
            Pair: self._pair,
            Numbered: self._numbered,
            Link: self._link,
            Skipped: lambda _: False,
        }
        taken: Counter[bool] = Counter()
        for number, record in enumerate(records):
            is_of_use = takers[type(record)](record)
            taken[is_of_use] += not isinstance(record, Credit)
            if number % RECORDS_PER_REPORT == 0:
                report()
        self._skipped += taken[False]
        return taken[True]

    def _credit(self, credit: Credit) -> bool:
        title, makers, licence = (
            tidy(each)[: limits.MAX_CREDIT_LENGTH] for each in astuple(credit)
        )
        credit = Credit(title, makers, licence or licence_of_work(f"{title} {makers}"))
        if credit not in self.credits:
            self.credits.append(credit)
        self._source = self.credits.index(credit)
        return True

    def _meaning(self, meaning: Meaning) -> bool:
        headword, text = tidy(meaning.headword), tidy(meaning.text)
        if not (text and 0 < len(headword) <= limits.MAX_WORD_LENGTH):
            return False
        if len(text) > limits.MAX_SENSE_LENGTH:
            text = text[: limits.MAX_SENSE_LENGTH - 1] + "…"
        part, reading = (tidy(each)[: limits.MAX_WORD_LENGTH] for each in meaning[2:4])
        key = lower(headword, self.languages.language)
        self.db.execute(
            "INSERT INTO meaning VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET is_new = excluded.is_new",
            [headword, text, part, reading, float(meaning.score), self._source, key, self._is_new],
        )
        return True

    def _inflection(self, inflection: Inflection) -> bool:
        language = self.languages.language
        key, headword = lower(tidy(inflection.form), language), tidy(inflection.headword)
        if not all(0 < len(each) <= limits.MAX_WORD_LENGTH for each in (key, headword)):
            return False
        # Most are known without a row, and a dictionary may list millions.
        if key != headword and listed_lemma(key, base_code(language)) != headword:
            self.db.execute("INSERT OR IGNORE INTO form VALUES (?, ?)", [key, headword])
        return True

    def _pair(self, pair: Pair) -> bool:
        text, translation = tidy(pair.text), tidy(pair.translation)
        if not text or max(len(text), len(translation)) > limits.MAX_SENTENCE_LENGTH:
            return False
        author = tidy(pair.author)[: limits.MAX_WORD_LENGTH]
        [(number,)] = self.db.execute(
            "INSERT INTO sentence VALUES (NULL, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
            " SET is_new = excluded.is_new, author = max(author, excluded.author) RETURNING number",
            [text, author, self._source, self._is_new],
        )
        if number > limits.MAX_SENTENCES:
            raise PackError(f"A pack can have {limits.MAX_SENTENCES:,} sentences at most.")
        if translation:
            self.db.execute(
                "INSERT OR IGNORE INTO translation VALUES (?, ?)", [number, translation]
            )
        return True

    def _link(self, link: Link) -> bool:
        self._has_links = True
        self.db.execute("INSERT OR IGNORE INTO link VALUES (?1, ?2), (?2, ?1)", link)
        return True

    def _numbered(self, sentence: Numbered) -> bool:
        """Given links, a sentence that has none is left out: most English ones, for instance."""
        if sentence.is_translation and not self._has_links:
            raise PackError("Tatoeba's translations need its file of links too.")
        stored = self.db.execute(
            "INSERT OR REPLACE INTO numbered SELECT ?1, ?2, ?3, ?4, ?5"
            " WHERE NOT ?6 OR EXISTS (SELECT 1 FROM link WHERE first = ?1)",
            [*sentence, self._source, self._has_links],
        )
        return bool(stored.rowcount) or sentence.is_translation

    def _pair_numbered(self, report: Callable[[], object]) -> None:
        kinds = self.count("SELECT DISTINCT is_translation FROM numbered")
        if self._has_links and kinds < 2:
            raise PackError("Tatoeba's links need the sentences of both languages too.")
        rows = self.db.execute("""
            SELECT own.source, own.text, coalesce(other.text, ''), own.author FROM numbered own
            LEFT JOIN link ON first = own.number
            LEFT JOIN numbered other ON other.number = second AND other.is_translation
            WHERE NOT own.is_translation
        """)
        for number, (self._source, *pair) in enumerate(rows):
            self._skipped += not self._pair(Pair(*pair))
            if number % RECORDS_PER_REPORT == 0:
                report()
