from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from apps.accounts.turns import writers_turn

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one writer."),
]


def take_a_turn():
    with writers_turn():
        return "written"


def test_a_writer_waits_for_its_turn_as_long_as_sqlite_would(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with ThreadPoolExecutor(1) as other:
        with writers_turn(), pytest.raises(OperationalError, match="locked"):
            other.submit(take_a_turn).result()
        assert other.submit(take_a_turn).result() == "written"


def test_a_turn_that_fails_is_given_up():
    with pytest.raises(KeyError), writers_turn():
        raise KeyError
    assert take_a_turn() == "written"
