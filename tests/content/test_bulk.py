import sqlite3
from contextlib import closing
from uuid import UUID

import pytest
from django.apps import apps
from django.db import connection, transaction

from apps.accounts.pauses import with_pauses, with_rests
from apps.content import bulk
from apps.content.drafts import ItemDraft
from apps.memory.models import Card
from apps.memory.operations.items import add_items
from tests.factories import make_deck, numbered_words


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("apps.accounts.pauses.TURN_SECONDS", -1)
    monkeypatch.setattr("time.sleep", taken.append)
    return taken


def test_long_work_pauses_for_sqlites_other_writers(transactional_db, pauses):
    assert list(with_pauses("ab")) == ["a", "b"]
    assert pauses == ([0.11, 0.11] if connection.vendor == "sqlite" else [])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has many writers.")
def test_a_pause_that_another_writer_used_is_repeated(transactional_db, pauses, monkeypatch):
    def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) < 3:
            with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
                other.execute(f"PRAGMA user_version = {len(pauses) % 2}")

    monkeypatch.setattr("time.sleep", sleep)
    assert (list(with_pauses("a")), pauses) == (["a"], [0.11, 0.11, 0.11])


def test_work_inside_one_transaction_never_pauses(db, pauses):
    with transaction.atomic():
        assert list(with_pauses("ab")) == ["a", "b"]
    assert pauses == []


def test_a_long_list_keeps_its_order_and_shares_what_the_learner_has(learner, now):
    make_deck(learner, {"Wort 2000": "word 2000"}, name="Other")
    deck = make_deck(learner, {"Wort 7": "word 7"})
    drafts = [ItemDraft(*pair) for pair in numbered_words(2001).items()]
    added = add_items(deck=deck, drafts=drafts, now=now)
    assert (added.items, added.cards, added.duplicates) == (2000, 1999, 1)
    fronts = list(deck.items.order_by("entries__position").values_list("front", flat=True))
    assert fronts[:2] + fronts[-2:] == ["Wort 7", "Wort 1", "Wort 2000", "Wort 2001"]


def test_a_shuffled_sample_does_not_favour_the_start_of_an_import(learner):
    make_deck(learner, numbered_words(1000))
    ids = list(learner.cards.order_by("id").values_list("id", flat=True))
    sample = set(Card.objects.shuffled().values_list("id", flat=True)[:100])
    assert 15 < len(sample.intersection(ids[:500])) < 85


@pytest.mark.parametrize("count", [0, 1, 500])
def test_new_uuids_are_distinct_and_of_version_4(count):
    made = bulk.new_uuids(count)
    assert len(set(made)) == count
    assert [UUID(each, version=4).hex for each in made] == made


def test_the_widest_table_fits_one_statement():
    widest = max(len(model._meta.concrete_fields) for model in apps.get_models())
    assert widest * bulk.ROWS_A_STATEMENT <= 32_766


def test_upkeep_rests_for_nineteen_times_as_long_as_it_works(monkeypatch):
    clock, rests = iter([0, 1, 1, 3, 3]), []
    monkeypatch.setattr("time.thread_time", lambda: next(clock))
    monkeypatch.setattr("time.sleep", rests.append)
    assert (list(with_rests("ab")), rests) == (["a", "b"], [19, 38])
    clock = iter([0, 1, 1, 3, 3])
    assert (list(with_rests("ab", longest=20)), rests[2:]) == (["a", "b"], [19, 20])
