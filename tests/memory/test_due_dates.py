from itertools import repeat

import pytest

from apps.memory.models import Card
from apps.memory.operations.manual import reset_cards, set_due_days, suspend_cards
from apps.memory.operations.marks import bury_card
from apps.memory.operations.policies import set_deck_policy
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import SCHEDULERS, Rating
from apps.memory.verification import all_differences
from tests.factories import card_of, days, make_deck, review


def set_due(learner, now, ahead):
    day = learner.study_day(now) + ahead
    set_due_days(learner=learner, cards=learner.cards.all(), days=repeat(day), now=now)
    return day


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_a_chosen_day_stands_until_the_next_answer(learner, now, scheduler):
    deck = make_deck(learner, {"Hund": "dog", "neu": "new"}, scheduler=scheduler)
    review(card_of(learner, "Hund"), Rating.GOOD, now - days(9))
    before = review(card_of(learner, "Hund"), Rating.GOOD, now - days(5))

    day = set_due(learner, now, 40)

    known = card_of(learner, "Hund")
    assert (known.memory, known.interval, known.reviews) == (before.memory, before.interval, 2)
    assert card_of(learner, "neu").reviews == 0
    assert not Card.objects.due(day - 1, now + days(39)).exists()
    assert Card.objects.due(day, now + days(40)).count() == 2
    assert known.need(day, now + days(40)) == 1

    set_deck_policy(deck=deck, scheduler="fsrs" if scheduler != "fsrs" else "decay", now=now)
    assert set(learner.cards.values_list("due_day", flat=True)) == {day}
    missed = review(known, Rating.AGAIN, now + days(1))
    assert missed.due_day < day - 20
    undone = amend_review(
        learner=learner, card_id=known.pk, sequence=missed.sequence, rating=None, now=now + days(1)
    )
    assert undone.due_day == day
    assert list(all_differences()) == []


def test_an_earlier_answer_that_arrives_later_leaves_the_day(learner, now):
    make_deck(learner, {"Hund": "dog"})
    day = set_due(learner, now, 9)
    card = review(card_of(learner, "Hund"), Rating.GOOD, now - days(1))
    assert (card.due_day, card.box) == (day, 2)
    reset_cards(learner=learner, cards=learner.cards.all(), now=now + days(1))
    assert card_of(learner, "Hund").due_day is None


def test_mastered_and_buried_cards_come_back_and_suspended_ones_do_not(learner, now):
    make_deck(learner)
    for ago in (79, 77, 73, 65, 49, 33, 17, 1):
        mastered = review(card_of(learner, "Hund"), Rating.GOOD, now - days(ago))
    assert mastered.status == "mastered"
    bury_card(learner=learner, card_id=card_of(learner, "Katze").pk, at=now)
    suspend_cards(learner=learner, cards=learner.cards.filter(item__front="Apfel"), now=now)

    day = set_due(learner, now, 0)

    due = Card.objects.due(day, now).not_buried(learner.pk, day)
    assert sorted(card.item.front for card in due) == ["Hund", "Katze"]
