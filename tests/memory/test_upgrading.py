"""Each fault that the first release could store, written here as it wrote it."""

from dataclasses import replace
from importlib import import_module
from zlib import crc32

import pytest
from django.apps import apps

from apps.content.models import Item
from apps.memory.events import Entry, Event, Kind
from apps.memory.folding import fold
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.policies import new_policy, set_deck_policy
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import FSRS, Fibonacci, Leitner, Rating
from apps.memory.upgrading import mend_version_1
from apps.memory.verification import all_differences
from tests.factories import card_of, days, make_deck, review
from tests.sessions import play, start_review


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def mend(now):
    def mend():
        assert list(all_differences())
        mend_version_1(apps, now=now + days(7))
        import_module("apps.memory.migrations.0006_count_day_totals").count_totals(apps, None)
        assert list(all_differences()) == []

    return mend


def test_a_card_whose_answers_came_out_of_order_is_folded_again(deck, learner, now, mend):
    for day in (0, 6, 6):
        card = review(card_of(learner, "Hund"), Rating.GOOD, now + days(day))
    late = now + days(2)
    card.events.filter(sequence=3).update(at=late, study_date=late.date())
    mend()
    assert (card.interval, card_of(learner, "Hund").interval) == (4, 8)


def test_leitner_state_under_fsrs_is_mended_for_good(deck, learner, now, mend, time_machine):
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    Card.objects.update(policy=new_policy(learner, FSRS(), deck=deck))
    mend()
    set_deck_policy(deck=deck, scheduler="fsrs", retention=0.8, now=now + days(8))
    assert list(all_differences()) == []
    time_machine.move_to(now + days(8), tick=False)
    assert play(start_review(learner)) == ["Hund", "Katze", "Apfel"]


def test_a_tidbit_mastered_by_close_answers_goes_back_to_review(learner, now, mend):
    make_deck(learner, scheduler="adaptive")
    for day, rating in enumerate([Rating.GOOD, Rating.HARD, Rating.HARD]):
        card = review(card_of(learner, "Hund"), rating, now + days(day))
    good_days = [card.last_day - 2, card.last_day - 1, card.last_day]
    card.state["memory"] |= {"recent": [True] * 3, "good_days": good_days}
    card.save()
    assert card_of(learner, "Hund").memory.phase == "maintenance"
    mend()
    assert card_of(learner, "Hund").memory.phase == "review"


def test_a_deck_on_two_schedulers_is_put_on_its_own(deck, learner, now, mend):
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    policy = new_policy(learner, FSRS(), deck=deck)
    mend()
    assert (policy.cards.count(), card_of(learner, "Hund").memory.stability) == (3, 2.3065)


def test_an_item_that_an_edit_brought_back_goes_to_the_bin(deck, learner, now, mend):
    Item.objects.create(owner=learner, front="Geist", back="ghost")
    mend()
    assert learner.items.count() == 3
    restore(entry=learner.bin_entries.get(), now=now)
    assert card_of(learner, "Geist").review_deck.name == "Recovered words"


def test_a_sound_card_is_left_alone(deck, learner, now):
    before = review(card_of(learner, "Hund"), Rating.GOOD, now)
    mend_version_1(apps, now=now)
    assert (card_of(learner, "Hund").state, ReviewEvent.objects.count()) == (before.state, 1)


def test_a_switch_from_version_1_keeps_its_place_in_the_fuzz(now):
    day = now.toordinal()
    log = [
        Entry(1, Leitner(), Event(Kind.REVIEW, now, day, Rating.EASY)),
        Entry(2, FSRS(), Event(Kind.SWITCH, now + days(1), day + 1)),
        Entry(3, FSRS(), Event(Kind.REVIEW, now + days(40), day + 40, Rating.EASY)),
    ]
    memory = fold(log, FSRS(), seed="seed").memory
    wait = round(memory["stability"])
    reach = round(wait * 0.05)
    assert memory["due"] == day + 40 + wait - reach + crc32(b"seed:3") % (2 * reach + 1)


def test_a_card_that_a_switch_in_version_1_made_new_stays_new(now):
    day = now.toordinal()
    imported = Entry(1, Fibonacci(), Event(Kind.IMPORT, now, day, data={"level": 6, "due": day}))
    old = Event(Kind.SWITCH, now + days(1), day + 1)
    new = replace(old, data={"from": "fibonacci"})
    states = [
        fold([imported, Entry(2, Leitner(), each)], Leitner(), seed="") for each in (old, new)
    ]
    assert [state.memory and state.memory["due"] for state in states] == [None, day]
