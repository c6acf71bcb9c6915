"""Whatever is done to a package, it is imported soundly or refused in a sentence."""

import errno
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from zstandard import ZstdDecompressor, compress

from apps.memory.models import Card
from apps.memory.verification import differences
from apps.portability.anki.reading.archive import Archive
from apps.portability.importers.anki_package import PackageForm, prepare_package, summarise_package
from apps.portability.importers.base import Incoming
from apps.portability.outcomes import UnusableFileError
from apps.portability.running import import_file
from tests.portability.anki.in_anki import PNG

COLUMNS = {
    "col": ["crt", "conf", "models", "decks"],
    "notes": ["guid", "mid", "mod", "tags", "flds"],
    "cards": ["nid", "did", "ord", "type", "queue", "due", "ivl", "factor", "odue", "odid", "data"],
    "revlog": ["cid", "ease", "factor", "time", "type"],
}
NEWER_COLUMNS = {"notetypes": ["config"], "templates": ["config", "ord"], "config": ["val"]}
values = st.one_of(
    st.integers(-3, 5),
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False),
    st.binary(max_size=8),
    st.sampled_from(["", "{}", "[]", "null", '{"s": -1}', '{"s": 1e999}', '{"1": {}}', "a\x00b"]),
)
quick = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(params=["collection.anki21", "collection.anki21b"])
def package(request, anki, ago):
    anki.col.media.write_data("dot.png", PNG)
    for card in anki.add('{{c1::a}} {{c2::b}} <img src="dot.png">', type="Cloze").cards():
        anki.studied(card, [(ago(9) + card.ord, 1), (ago(2) + card.ord, 3)], due_in=2)
    return request.param, anki.export(legacy=not request.param.endswith("b")).read_bytes()


def cards_imported(learner, data):
    """None if the package is refused."""
    incoming = Incoming(learner, "a.apkg", BytesIO(data), {})
    with transaction.atomic():
        try:
            PackageForm(replace(incoming, summary=summarise_package(incoming)), None)
            report = import_file(owner=learner, prepare=partial(prepare_package, incoming))
        except UnusableFileError as error:
            report, message = None, str(error)
        assert list(differences(Card.objects.all())) == []
        assert Card.objects.count() == (report.cards if report else 0)
        transaction.set_rollback(True)
    assert report or message.endswith(".")
    return report and report.cards


def altered(package, folder, statement, *parameters):
    name, data = package
    source, target = ZipFile(BytesIO(data)), BytesIO()
    is_compressed = name.endswith("b")
    with source.open(name) as entry:
        stream = ZstdDecompressor().stream_reader(entry) if is_compressed else entry
        (path := folder / "altered").write_bytes(stream.read())
    with closing(sqlite3.connect(path)) as db, db:
        db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
        db.execute(statement, parameters)
    with ZipFile(target, "w") as copy:
        for other in set(source.namelist()) - {name}:
            copy.writestr(other, source.read(other))
        copy.writestr(name, compress(path.read_bytes()) if is_compressed else path.read_bytes())
    return target.getvalue()


def test_the_package_is_sound_before_it_is_altered(package, learner, tmp_path):
    assert cards_imported(learner, altered(package, tmp_path, "SELECT 1")) == 2


@quick
@given(data=st.data())
def test_any_changed_bytes(package, learner, data):
    broken = bytearray(package[1])
    for _ in range(data.draw(st.integers(1, 3))):
        broken[-data.draw(st.integers(1, 400) | st.integers(1, len(broken)))] ^= 0x55
    assert cards_imported(learner, bytes(broken)) in (None, 2)


@quick
@given(data=st.data(), value=values)
def test_any_value_in_any_column(package, learner, tmp_path, data, value):
    tables = COLUMNS | (NEWER_COLUMNS if package[0].endswith("b") else {})
    table, column = data.draw(st.sampled_from([(t, c) for t in tables for c in tables[t]]))
    broken = altered(package, tmp_path, f"UPDATE OR IGNORE {table} SET {column} = ?", value)
    assert cards_imported(learner, broken) in (None, 0, 1, 2)


def test_a_collection_that_would_run_its_own_query_is_refused(package, learner, tmp_path):
    assert cards_imported(learner, altered(package, tmp_path, "CREATE VIEW v AS SELECT 1")) is None


def test_a_full_disk_is_not_blamed_on_the_package(package):
    class Full(BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space"):
        Archive(BytesIO(package[1])).copy_collection(Full())
