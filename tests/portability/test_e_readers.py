import sqlite3
from contextlib import closing

import pytest

from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices
from apps.portability.outcomes import UnusableFileError
from mnemo import ROOT
from tests.drills.course import add_italian

READING = ROOT.parent / "shared/data/language/reading"
KINDLE = """
    CREATE TABLE WORDS (id, word, stem, lang, timestamp);
    CREATE TABLE LOOKUPS (word_key, book_key, usage, timestamp);
    CREATE TABLE BOOK_INFO (id, title);
    INSERT INTO BOOK_INFO VALUES (1, 'Il mio libro');
    INSERT INTO WORDS VALUES (1, 'gatti', 'gatti', 'it', 1), (2, 'poi', '', 'it', 2),
        (3, 'Hunde', 'Hund', 'de', 3);
    INSERT INTO LOOKUPS VALUES (1, 1, 'I gatti dormono. ', 1), (1, 1, 'Due gatti.', 4),
        (2, 1, 'Poi esce.', 2), (3, NULL, 'Die Hunde bellen.', 3);
"""


def database(script):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(script)
        return db.serialize()


def test_a_kindles_words_get_meanings_sentences_and_books(db, tmp_path):
    add_italian(tmp_path)
    words = read_list(database(KINDLE))
    assert [(each.front, each.back, each.tags) for each in words.drafts] == [
        ("gatto", "cat", ("Il_mio_libro",)),
        ("poi", "Poi esce.", ("Il_mio_libro",)),
    ]
    assert words.drafts[0].notes.startswith("I gatti dormono.\nIl mio libro\nFrom Small")
    assert (words.front_language, words.back_language) == ("it", "en")
    [german] = read_list(database(KINDLE), Choices(sheet="German")).drafts
    assert (german.front, german.back) == ("Hund", "Die Hunde bellen.")


@pytest.mark.parametrize(
    ("data", "reason"),
    [(database("CREATE TABLE a (b)"), "not a Kindle"), (database(KINDLE)[:5000], "damaged")],
    ids=["other", "cut"],
)
def test_another_database_is_refused(db, data, reason):
    with pytest.raises(UnusableFileError, match=reason):
        read_list(data)


@pytest.mark.skipif(not READING.is_dir(), reason="It needs the shared data.")
def test_real_files(db):
    kindle = read_list((READING / "vocab.db").read_bytes())
    assert (kindle.drafts[0].front, kindle.front_language, kindle.skipped) == (
        "gemächlich",
        "de",
        [],
    )
    koreader = read_list((READING / "vocabulary_builder.sqlite3").read_bytes())
    assert (len(koreader.drafts), koreader.front_language) == (21, "en")
    assert "and all emulously hoping" in koreader.drafts[0].back
