from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.memory.events import Entry, Event, Kind
from apps.memory.forecast import Reviews, Sample, forecast, review_days
from apps.memory.schedulers import FSRS, Fibonacci, Leitner, Rating
from apps.memory.schedulers.fsrs import FSRSState

TODAY = 1000
AT = datetime(2026, 3, 2, tzinfo=UTC)
UNFORGETTABLE = FSRSState(stability=36_500, difficulty=1, reviewed=TODAY, due=TODAY)


def log(*days, rating=Rating.GOOD, kind=Kind.REVIEW):
    events = (Event(kind, AT, TODAY + day, rating) for day in days)
    return [Entry(number, Leitner(), event) for number, event in enumerate(events, 1)]


def studied(cards=20):
    logs = {str(number): log(-6, -4) for number in range(20)}
    return Sample(logs, logged_cards=cards, new_cards=0, new_per_day=10)


def test_a_card_never_missed_climbs_the_boxes_and_is_mastered():
    days = review_days(Leitner(), None, UNFORGETTABLE, today=TODAY, seed="a")
    assert days == [0, 2, 6, 14, 30, 46, 62, 78]


def test_fibonacci_keeps_asking_every_thirteen_days():
    days = review_days(Fibonacci(), None, UNFORGETTABLE, today=TODAY, seed="a")
    assert days[:9] == [0, 1, 2, 4, 7, 12, 20, 33, 46]
    assert days[-2:] == [345, 358]


def test_mastered_cards_return_under_another_scheduler():
    sample = Sample({"a": log(-78, -76, -72, -64, -48, -32, -16, 0)}, 1, 0, 10)
    assert forecast(sample, Leitner(), today=TODAY) == Reviews(0, 0)
    assert forecast(sample, Fibonacci(), today=TODAY).month == 2


def test_sample_is_scaled_to_the_deck():
    small, large = (forecast(studied(cards), Leitner(), today=TODAY) for cards in (20, 2000))
    assert small.month > 0
    assert large == Reviews(small.month * 100, small.year * 100)


def test_higher_retention_costs_more_reviews():
    loads = [forecast(studied(), FSRS(each), today=TODAY).year for each in (0.8, 0.9, 0.97)]
    assert loads[0] < loads[1] < loads[2]


@pytest.mark.parametrize("sample", [Sample({}, 0, 0, 10), Sample({}, 0, 500, 0)])
def test_nothing_to_start_brings_no_reviews(sample):
    assert forecast(sample, FSRS(), today=TODAY) == Reviews(0, 0)


def test_new_cards_past_the_daily_limit_add_nothing():
    months = [forecast(Sample({}, 0, n, 10), Leitner(), today=TODAY).month for n in (290, 300, 900)]
    assert months[0] < months[1] == months[2]


def test_a_card_with_a_log_but_no_answers_is_new():
    resumed = Sample({"a": log(-1, rating=None, kind=Kind.RESUME)}, 500, 0, 10)
    new = replace(resumed, logs={}, logged_cards=0, new_cards=500)
    assert forecast(resumed, Leitner(), today=TODAY) == forecast(new, Leitner(), today=TODAY)


@settings(max_examples=20)
@given(
    st.sampled_from([Leitner(), Fibonacci(), FSRS()]),
    st.lists(st.integers(-400, 0), min_size=1, max_size=8).map(sorted),
    st.sampled_from(Rating),
)
def test_forecast_is_repeatable_and_at_most_two_reviews_a_day(scheduler, days, rating):
    sample = Sample({"a": log(*days, rating=rating)}, 1, 0, 10)
    load = forecast(sample, scheduler, today=TODAY)
    assert load == forecast(sample, scheduler, today=TODAY)
    assert load.month <= min(load.year, 60)
