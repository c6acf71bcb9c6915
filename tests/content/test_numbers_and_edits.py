from datetime import timedelta

import pytest

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.content.operations import ItemRows, accept_answer, insert_items
from tests.factories import delete, make_deck

NOON = 1_772_452_800_000


def numbers_of(learner):
    return list(Item.with_bin.filter(owner=learner).order_by("id").values_list("number", flat=True))


def test_numbers_are_milliseconds_and_grow_within_one(learner, other_learner, now):
    make_deck(learner)
    learner.items.create(front="Geist", back="ghost")
    make_deck(other_learner, {"Hund": "dog"})
    assert numbers_of(learner) == [NOON, NOON + 1, NOON + 2, NOON + 3]
    assert numbers_of(other_learner) == [NOON]


def test_an_import_keeps_its_numbers_unless_they_are_taken_or_absurd(learner, now):
    make_deck(learner, {"Hund": "dog"})
    delete(learner.items.all())
    wanted = [7, NOON, 7, -1, 2**63 - 1, NOON + 1]
    rows = ItemRows.of([ItemDraft(str(place), "back") for place in range(len(wanted))])
    rows.columns["number"] = wanted
    insert_items(owner=learner, rows=rows, now=now)
    assert numbers_of(learner) == [NOON, 7, NOON + 2, NOON + 3, NOON + 4, NOON + 5, NOON + 1]


@pytest.fixture
def item(learner, now, time_machine):
    """Made an hour ago."""
    make_deck(learner, {"Hund": "dog"})
    time_machine.shift(timedelta(hours=1))
    return learner.items.get()


@pytest.mark.parametrize(
    ("field", "value", "hours"),
    [("front", "hund", 1), ("tags", "pet", 1), ("front", "Hund", 0), ("origin", "elsewhere", 0)],
)
def test_only_a_change_to_what_an_item_says_is_an_edit(item, now, field, value, hours):
    setattr(item, field, value)
    item.save(update_fields=[field, "search_text"])
    item.refresh_from_db()
    assert (item.created_at, item.edited_at) == (now, now + timedelta(hours=hours))


def test_accepting_an_answer_is_an_edit(item, now):
    accept_answer(item=item, direction="forward", answer="hound")
    item.refresh_from_db()
    assert item.edited_at == now + timedelta(hours=1)
