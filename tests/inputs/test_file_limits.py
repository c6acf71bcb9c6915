"""A file just past each limit is refused by name, within a cap on time and memory."""

import gzip
import json
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command
from zstandard import compress

from tests.inputs.capped import MEGABYTE, OverTheCapError, capped, needs_a_child
from tests.material.test_files import pdf
from tests.portability.account.test_bad_files import SAMPLE

pytestmark = [*needs_a_child, pytest.mark.one_database]


def zipped(entries, **options):
    output = BytesIO()
    with ZipFile(output, "w", **options) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return output.getvalue()


def deck(entries):
    return b'{"name": "Deck", "entries": [%b]}' % entries


def account_with_row(row):
    return gzip.compress(SAMPLE.replace(b'"content.deck": [', b'"content.deck": [%b,' % row), 1)


def nested(depth):
    return b"[" * depth + b"]" * depth


# Each is a function that gives the file's bytes, or its start and the size it is padded to.
IMPORTS = {
    "over 500 MB": (b"PK\x03\x04collection.anki2", 500 * MEGABYTE + 1),
    "over 50 MB": (deck(b""), 50 * MEGABYTE + 1),
    "over 20 MB": (b"Hund,dog\n", 20 * MEGABYTE + 1),
    "over 100 MB unpacked": lambda: zipped(
        {"sheet.xml": bytes(100 * MEGABYTE + 1)}, compression=ZIP_DEFLATED, compresslevel=1
    ),
    "collection unpacks to over 1,000 MB": lambda: zipped(
        {"collection.anki21b": compress(bytes(MEGABYTE)) * 1000 + compress(b"x")}
    ),
    "over 100,000 files": lambda: zipped(
        dict.fromkeys(["collection.anki2", *map(str, range(100_000))], b"")
    ),
    "can have 200,000 rows": lambda: b"a,b\n" * 200_001,
    "more than 100 columns": lambda: b"a\t" * 101,
    "over 100,000 cards": lambda: deck(b",".join([b'{"front": "a", "back": "b"}'] * 100_001)),
    "over 200 deep": lambda: deck(nested(201)),
    "nested over 200 deep": lambda: account_with_row(nested(201)),
    "it is nested over": lambda: account_with_row(nested(100_000)),
    "a row is over 80 MB": lambda: account_with_row(b'"%b"' % (b"a" * (82 * MEGABYTE))),
}
MATERIAL = {
    "larger than 30 MB": (b"%PDF-", 30_000_001),
    "Only a PDF, EPUB or Word file may be larger than 5 MB": lambda: b"a" * 5_000_001,
    "more than 500 pages": lambda: pdf(*[[]] * 501),
    "longer than 1,000,000 characters": lambda: b"a" * 1_000_001,
    "more than 50,000 lines": lambda: b"a\n" * 50_001,
}
CASES = {
    "larger than 50 MB": (b"{", 50_000_001),
    "Line 1 is not a JSON object": lambda: (
        b'{"typed": "a", "expected": "a", "x": %b}' % nested(201)
    ),
    "at most 2000 characters": lambda: json.dumps({"typed": "a" * 2001, "expected": "a"}).encode(),
}


def refusal(*arguments):
    try:
        call_command(*arguments)
    except CommandError as error:
        return str(error)
    return "It was accepted."


@pytest.fixture
def saved(tmp_path):
    def save(recipe):
        path = tmp_path / "file"
        with path.open("wb") as file:
            file.write(recipe() if callable(recipe) else recipe[0])
            file.truncate(None if callable(recipe) else recipe[1])
        return path

    return save


@pytest.mark.parametrize("message", IMPORTS)
def test_an_import(learner, saved, message):
    path = saved(IMPORTS[message])
    assert message in capped(partial(refusal, "import", path, "--user", learner.email))
    assert not learner.decks.exists()


@pytest.mark.parametrize("message", MATERIAL)
def test_a_lessons_material(saved, message):
    assert message in capped(partial(refusal, "outline", saved(MATERIAL[message])))


@pytest.mark.parametrize("message", CASES)
def test_a_file_of_answers(saved, message):
    assert message in capped(partial(refusal, "grade", saved(CASES[message])))


@pytest.mark.parametrize(
    ("greedy", "cause"),
    [(lambda: sum(range(10**12)), "time"), (lambda: len(bytes(2000 * MEGABYTE)), "memory")],
)
def test_the_caps_bite(greedy, cause):
    with pytest.raises(OverTheCapError, match=cause):
        capped(greedy, seconds=1)
