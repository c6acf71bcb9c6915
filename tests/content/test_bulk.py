import pytest
from django.apps import apps
from django.db import connection, transaction

from apps.content import batches, bulk
from apps.content.drafts import ItemDraft
from apps.memory.models import Card
from apps.memory.operations.items import add_items
from tests.factories import make_deck, numbered_words


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(batches, "TURN_SECONDS", -1)
    monkeypatch.setattr(batches.time, "sleep", taken.append)
    return taken


def test_long_work_pauses_for_sqlites_other_writers(transactional_db, pauses):
    assert list(batches.with_pauses("ab")) == ["a", "b"]
    assert pauses == ([0.11, 0.11] if connection.vendor == "sqlite" else [])


def test_work_inside_one_transaction_never_pauses(db, pauses):
    with transaction.atomic():
        assert list(batches.with_pauses("ab")) == ["a", "b"]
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


def test_the_widest_table_fits_one_statement():
    widest = max(len(model._meta.concrete_fields) for model in apps.get_models())
    assert widest * bulk.ROWS_A_STATEMENT <= 32_766
