"""The rule of an exam's plan, with no database."""

from random import Random

import pytest

from apps.leitner.days_off.calendar import FULL, LIGHT, OFF, Calendar
from apps.leitner.exams.pacing import Candidate, Counts, Pace
from apps.leitner.exams.projection import SimulatedCard, project
from apps.memory.forecast import MEMORY
from apps.memory.schedulers import SCHEDULERS, Leitner

MONDAY = 739_677


def pace(days, limit=200, **calendar):
    return Pace(MONDAY, MONDAY + days, limit, Calendar(**calendar))


def new_cards(count):
    return [Candidate(pk, None) for pk in range(count)]


def seen(pk, *, ago, wait, mastered=False):
    return Candidate(pk, MONDAY - ago + wait, wait, MONDAY - ago, mastered)


@pytest.mark.parametrize(("days", "share"), [(0, 180), (1, 180), (2, 180), (3, 120), (10, 27)])
def test_new_cards_are_spread_over_most_of_the_days_left(days, share):
    assert pace(days).share(new_cards(180)).new == list(range(share))


def test_what_was_begun_today_counts_towards_the_share():
    assert len(pace(10).share(new_cards(160), Counts(new=20)).new) == 7


def test_a_light_day_takes_half_as_much_as_another_and_a_day_off_nothing():
    shares = [
        len(pace(5, weekdays=(effort, *[FULL] * 6)).share(new_cards(120)).new)
        for effort in (FULL, LIGHT, OFF)
    ]
    assert shares == [40, 20, 0]


def test_only_a_card_that_would_have_faded_and_is_not_due_in_time_is_brought_forward():
    cards = [
        seen(1, ago=50, wait=100),
        seen(2, ago=10, wait=100),  # Still fresh on the day.
        seen(3, ago=16, wait=16),
        seen(4, ago=200, wait=16, mastered=True),
        seen(5, ago=15, wait=16),  # Due in time.
        seen(6, ago=5, wait=16, mastered=True),
    ]
    piles = pace(3).piles(cards)
    assert (piles.due, piles.early) == ([3], [4, 1])


def test_cards_are_brought_forward_into_the_last_week_unless_it_cannot_hold_them():
    cards = [seen(pk, ago=100, wait=16, mastered=True) for pk in range(700)]
    assert [len(pace(days).share(cards).early) for days in (30, 8, 7)] == [0, 0, 100]
    assert len(pace(15, limit=96).share(cards).early) == 28


def test_a_weak_card_waits_for_a_day_from_which_it_will_last():
    cards = [seen(1, ago=1, wait=8)]
    assert [pace(days).share(cards).early for days in (6, 4, 3)] == [[], [], [1]]


def test_a_card_due_in_a_holiday_that_runs_up_to_the_exam_is_asked_before_it():
    holiday = range(MONDAY + 1, MONDAY + 10)
    assert pace(10, holidays=(holiday,)).share([seen(1, ago=1, wait=4)]).due == [1]


def test_past_the_limit_new_cards_leave_a_quarter_of_the_day_to_due_ones():
    due = [seen(pk, ago=2, wait=2) for pk in range(1000, 1100)]
    share = pace(3, limit=40).share(new_cards(500) + due)
    assert (len(share.new), len(share.due)) == (30, 10)


@pytest.mark.parametrize("seed", range(20))
def test_a_plan_keeps_to_its_days_and_limit_and_begins_every_card_that_it_has_room_for(seed):
    luck = Random(seed)
    scheduler = luck.choice(list(SCHEDULERS.values()))()
    weekdays = (*luck.choices([FULL, FULL, LIGHT, OFF], k=6), FULL)
    planned = pace(luck.randint(7, 20), limit=luck.choice([6, 100]), weekdays=weekdays)
    result = project([SimulatedCard(card, scheduler, MEMORY) for card in new_cards(40)], planned)
    for day, load in zip(planned.days, result.loads, strict=True):
        assert load <= planned.limit * planned.calendar.effort(day)
    assert planned.limit == 6 or result.not_begun == 0


def test_a_sample_gives_nearly_the_figures_of_the_whole():
    cards = [SimulatedCard(card, Leitner(), MEMORY) for card in new_cards(600)]
    whole, sample = project(cards, pace(5, 100)), project(cards[:60], pace(5, 100), scale=10)
    assert whole.not_begun == pytest.approx(0.333, abs=0.02)
    assert sample.not_begun == pytest.approx(whole.not_begun, abs=0.02)
    assert sample.recall == pytest.approx(whole.recall, abs=0.03)
