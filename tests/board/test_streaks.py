from datetime import date
from random import Random

import pytest

from apps.board.streaks import length_of
from apps.leitner.days_off.operations import add_holiday
from apps.leitner.operations import open_session
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, review
from tests.sessions import play


def length(diary):
    """A letter a day, ending today: x studied, . did not, and o was a planned day off."""
    studied = {day for day, mark in enumerate(diary) if mark == "x"}
    return length_of(studied, len(diary) - 1, lambda day: diary[day] == "o")


@pytest.mark.parametrize(
    ("diary", "expected"),
    [
        (".", 0),
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx...", 3),
        ("xxx....", 0),
        ("xx..xxxxx..xx", 9),
        ("xx.x.x.x", 3),
        ("xxoooooooooox", 3),
    ],
)
def test_two_rests_in_seven_days_are_allowed(diary, expected):
    assert length(diary) == expected


def test_more_study_never_shortens_a_streak():
    rng = Random(0)
    for _ in range(300):
        diary = rng.choices("xx.o", k=30)
        before = length(diary)
        diary[rng.randrange(30)] = "x"
        assert before <= length(diary) <= diary.count("x")


def streak(client):
    return client.get("/").context["streak"].days


def test_a_late_answer_mends_it(learner_client, learner, now):
    make_deck(learner)
    for ago in (5, 4, 0):
        review(card_of(learner, "Hund"), Rating.GOOD, now - days(ago))
    assert streak(learner_client) == 1
    review(card_of(learner, "Katze"), Rating.GOOD, now - days(2))
    assert streak(learner_client) == 4


def test_cramming_counts(learner_client, learner, now):
    play(open_session(learner=learner, kind="cram", deck=make_deck(learner), now=now))
    assert (learner.events.filter(rating__gt=0).count(), streak(learner_client)) == (0, 1)


def test_it_outlasts_a_holiday_of_long_ago(learner_client, learner, now, time_machine):
    make_deck(learner)
    add_holiday(learner=learner, first_day=date(2026, 3, 3), last_day=date(2026, 3, 20), now=now)
    for day in (0, *range(19, 80)):
        review(card_of(learner, "Hund"), Rating.GOOD, now + days(day))
    time_machine.shift(days(79))
    later = date(2026, 8, 1)
    add_holiday(learner=learner, first_day=later, last_day=later, now=now + days(79))
    assert streak(learner_client) == 62
