from datetime import date

import pytest
from django.db import connection

from apps.memory.models import Card
from apps.memory.operations.clock import recover_from_clock
from apps.memory.operations.marks import bury_card
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, review

TODAY = date(2026, 3, 2).toordinal()


@pytest.fixture
def card(learner, now):
    make_deck(learner)
    return card_of(learner, "Hund")


def test_a_buried_card_is_left_out_for_the_rest_of_the_day(learner, card, now):
    bury_card(learner=learner, card_id=card.pk, at=now)
    assert card not in Card.objects.not_buried(learner.pk, TODAY)
    assert [Card.objects.not_buried(learner.pk, TODAY + n).count() for n in (0, 1)] == [2, 3]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="This reads SQLite's plan.")
def test_due_cards_are_still_found_from_indexes_alone(learner, card, now):
    due = Card.objects.filter(owner=learner).due(TODAY, now).not_buried(learner.pk, TODAY)
    plan = due.values("id").explain()
    assert "COVERING INDEX card_by_due_day" in plan
    assert "COVERING INDEX card_by_buried_until" in plan


@pytest.mark.parametrize("answered", [True, False])
def test_a_burial_made_while_the_clock_was_ahead_ends_tomorrow(learner, card, now, answered):
    if answered:
        review(card_of(learner, "Katze"), Rating.GOOD, now + days(400))
    bury_card(learner=learner, card_id=card.pk, at=now + days(400))
    recover_from_clock(learner=learner, now=now)
    assert card_of(learner, "Hund").buried_until == TODAY + 1
