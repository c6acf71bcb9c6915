"""The words that were looked up on a Kindle or in KOReader. Each keeps them in a SQLite file."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from apps.accounts.languages import language_name
from apps.lexicon.models import Pack, Word
from apps.lexicon.queries import credit_for, pack_of, words_for
from apps.material.language import language_of
from apps.material.spans import one_line
from apps.material.words import base_code

from ..outcomes import UnusableFileError
from .table import MAX_ROWS, Choices, Declared, Role, Table, collect, tidy, too_many_rows

SQLITE = b"SQLite format 3\0"
KINDLE = """
    SELECT coalesce(nullif(stem, ''), word), usage, title, WORDS.lang
    FROM WORDS LEFT JOIN LOOKUPS ON word_key = WORDS.id
    LEFT JOIN BOOK_INFO ON book_key = BOOK_INFO.id
    ORDER BY WORDS.timestamp, LOOKUPS.timestamp
"""
KOREADER = """
    SELECT word, coalesce(prev_context, '') || word || coalesce(next_context, ''), name, ''
    FROM vocabulary LEFT JOIN title ON title_id = title.id ORDER BY create_time
"""
QUERIES = {("WORDS", "LOOKUPS", "BOOK_INFO"): KINDLE, ("vocabulary", "title"): KOREADER}
# A file could be made to join its tables for hours.
MAX_STEPS = 200_000_000
MAX_SENTENCE_LENGTH = 1000
ROLES = {0: Role.FRONT, 1: Role.BACK, 2: Role.NOTES, 3: Role.TAGS}
NOT_IN_A_TAG = re.compile(r"[^\w'’-]+")


class Lookup(NamedTuple):
    word: str
    sentence: str
    book: str
    language: str


def read_e_reader_words(data: bytes, choices: Choices, limit: int | None, into: str) -> Table:
    """One language at a time, the commonest unless another is chosen."""
    lookups = _with_languages(list(_lookups(data)))
    commonest = Counter(each.language for each in lookups).most_common()
    languages = {language_name(code): code for code, _ in commonest}
    if not languages:
        raise UnusableFileError("No words have been looked up in this file.")
    name = choices.sheet if choices.sheet in languages else next(iter(languages))
    words: dict[str, Lookup] = {}
    for each in lookups:
        if each.language == languages[name]:
            words.setdefault(each.word, each)
    chosen = list(words.values())[:limit]
    pack = pack_of(languages[name], into)
    rows = collect(enumerate(_cells(chosen, pack), start=1), limit)
    names = [name, language_name(into) if pack else "Sentence", "Notes", "Tags"]
    return Table(
        rows,
        unit="Word",
        declared=Declared(has_no_header=True, deck=f"{name} from books", names=names, roles=ROLES),
        sheet=name,
        sheets=tuple(languages),
        sheet_noun="language",
        is_partial=len(chosen) < len(words),
        notices=["A word that no dictionary here has gets its sentence for a back."],
    )


def _lookups(data: bytes) -> Iterator[Lookup]:
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            # These two bytes ask for a log beside the file, which memory cannot have.
            db.deserialize(data[:18] + b"\1\1" + data[20:])
            db.set_progress_handler(lambda: 1, MAX_STEPS)
            listed = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = {name for (name,) in listed}
            query = next((QUERIES[each] for each in QUERIES if tables.issuperset(each)), None)
            if query is None:
                raise UnusableFileError("This database is not a Kindle's or KOReader's word list.")
            for number, row in enumerate(db.execute(query)):
                if number == MAX_ROWS:
                    raise too_many_rows()
                texts = (one_line(tidy(str(each or "")[:MAX_SENTENCE_LENGTH])) for each in row)
                yield Lookup(*texts)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise UnusableFileError(
            "This word list is damaged. Copy it from the device again."
        ) from error


def _with_languages(lookups: list[Lookup]) -> list[Lookup]:
    """KOReader does not say which, so each book's is told from its sentences."""
    texts: dict[str, list[str]] = {}
    for each in lookups:
        if not each.language:
            texts.setdefault(each.book, []).append(each.sentence)
    told = {book: language_of(" ".join(sentences)) for book, sentences in texts.items()}
    return [each._replace(language=base_code(each.language) or told[each.book]) for each in lookups]


def _cells(lookups: list[Lookup], pack: Pack | None) -> Iterator[list[str]]:
    found: dict[str, Word] = words_for(pack, [each.word for each in lookups]) if pack else {}
    credits: dict[int | None, str] = {}
    for each in lookups:
        tag = NOT_IN_A_TAG.sub("_", each.book).strip("_")[:60]
        if not (pack and (word := found.get(each.word))):
            yield [each.word, each.sentence, each.book, tag]
            continue
        source = word.senses[0].source if word.stored_senses else None
        credit = credits[source] = credits.get(source) or credit_for(pack, words=[word])
        notes = "\n".join(filter(None, [each.sentence, each.book, credit]))
        yield [word.lemma, word.meaning, notes, tag]
