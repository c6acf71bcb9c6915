from collections import Counter
from datetime import date
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.leitner.days_off.calendar import LOTS, Calendar
from apps.leitner.days_off.load import coming_load
from apps.leitner.days_off.operations import add_holiday
from apps.leitner.intake import Intake
from apps.leitner.operations import change_settings
from apps.leitner.workload import Workload
from apps.memory.models import Card, ReviewEvent
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from tests.factories import days, make_deck, numbered_words, review
from tests.sessions import play, start_review

MONDAY = date(2026, 3, 2)
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def holiday(learner, first, last):
    first, last = MONDAY + days(first), MONDAY + days(last)
    return add_holiday(learner=learner, first_day=first, last_day=last, now=timezone.now())


def due_today(learner, count, now):
    for card in Card.objects.in_deck(make_deck(learner, numbered_words(count))):
        review(card, Rating.GOOD, now - days(2))


def asked_days(calendar, due_days, interval):
    return Counter(
        calendar.asked_on(day, lot=lot, interval=interval, today=90)
        for day in due_days
        for lot in range(LOTS)
    )


def test_a_holidays_cards_go_before_and_after_it_with_no_wall():
    asked = asked_days(Calendar(holidays=(range(100, 107),)), range(100, 107), interval=60)
    assert sorted(asked) == [*range(93, 100), *range(107, 115)]
    assert max(asked.values()) < 0.6 * LOTS


def test_a_card_is_not_asked_early_before_half_of_its_wait_has_passed():
    asked = asked_days(Calendar(holidays=(range(100, 107),)), [100], interval=4)
    assert min(asked) == 98


@pytest.mark.parametrize("seed", range(4))
def test_each_day_asks_what_progress_showed_for_it(learner, now, seed):
    luck, today = Random(seed), MONDAY.toordinal()
    change_settings(learner=learner, weekdays="".join(luck.sample("fffflllo", 6)) + "f")
    holiday(learner, start := luck.randint(0, 8), start + luck.randint(0, 9))
    cards = list(Card.objects.in_deck(make_deck(learner, numbered_words(150))))
    for card in cards:
        card.status, card.interval = "active", luck.choice([1, 4, 16, 90])
        card.due_day = today + luck.randint(0, 15)
    Card.objects.bulk_update(cards, ["status", "interval", "due_day"])
    coming = range(today, today + 45)
    shown = coming_load(learner, Workload(learner, now).calendar, coming).by_day
    asked = {}
    for day in coming:
        workload = Workload(learner, now + days(day - today))
        if not (ids := list(workload.due_cards.values_list("id", flat=True))):
            next_day = next((each for each in coming if each > day and shown[each]), None)
            assert workload.days_until_next == (next_day and next_day - day)
        asked[day] = Card.objects.filter(id__in=ids).update(status="mastered")
    assert asked == shown
    assert sum(asked.values()) == 150


def test_a_holiday_changes_no_card_and_no_log(learner_client, learner, now):
    due_today(learner, 5, now)
    before = list(Card.objects.values()), ReviewEvent.objects.count()
    days_away = {"first_day": "2026-03-02", "last_day": "2026-03-08"}
    learner_client.post(reverse("leitner:days_off"), days_away)
    page = learner_client.get("/").text
    assert "You are on holiday until Sunday 8 March." in page
    assert "5 due questions wait for later days." in page
    assert "Waiting for you" not in page
    assert play(start_review(learner)) == []
    assert (list(Card.objects.values()), ReviewEvent.objects.count()) == before


def test_a_learner_can_study_on_a_day_off_and_is_off_again_the_next_day(
    learner_client, learner, now, time_machine
):
    due_today(learner, 2, now)
    make_deck(learner, name="New", new_per_day=1)
    holiday(learner, 0, 6)
    learner_client.post(reverse("leitner:study_today"))
    assert play(start_review(learner)) == ["Wort 1", "Wort 2", "Hund"]
    time_machine.shift(days(2))
    assert play(start_review(learner)) == []
    assert list(all_differences()) == []


def test_a_holiday_that_is_ended_early_still_comes_back_by_degrees(
    learner_client, learner, now, time_machine
):
    due_today(learner, LOTS, now)
    away = holiday(learner, 0, 20)
    time_machine.shift(days(3))
    learner_client.post(reverse("leitner:end_holiday", args=[away.uuid]))
    assert [Workload(learner, now + days(day)).due for day in range(3, 7)] == [16, 31, 46, 61]
    assert "45 due questions wait for later days." in learner_client.get("/").text


def test_a_light_day_has_half_of_everything(learner_client, learner, now):
    due_today(learner, LOTS, now)
    make_deck(learner, numbered_words(20, "Neu"), name="New")
    learner_client.post(reverse("leitner:weekdays"), dict.fromkeys(WEEK, "f") | {"monday": "l"})
    workload = Workload(learner, now)
    assert (workload.due, workload.limit, Intake(workload).count) == (30, 10, 5)


def test_holidays_that_overlap_become_one(learner, now):
    for first, last in [(1, 3), (6, 8), (3, 6)]:
        holiday(learner, first, last)
    spans = learner.holidays.values_list("first_day", "last_day")
    assert list(spans) == [(date(2026, 3, 3), date(2026, 3, 10))]


@pytest.mark.parametrize(
    ("route", "fields", "error"),
    [
        ("weekdays", dict.fromkeys(WEEK, "l"), "Keep at least one usual day"),
        ("days_off", {"first_day": "2026-03-09", "last_day": "2026-03-08"}, "cannot come before"),
        ("days_off", {"first_day": "2026-03-01", "last_day": "2026-03-08"}, "has passed"),
        ("days_off", {"first_day": "2026-03-02", "last_day": "2027-03-02"}, "up to 365 days"),
    ],
)
def test_days_that_make_no_sense_are_refused(learner_client, learner, now, route, fields, error):
    assert error in learner_client.post(reverse(f"leitner:{route}"), fields).text
    assert Workload(learner, now).calendar.is_plain
