import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.prepared import prepared_statements
from apps.leitner.intake import Intake
from apps.leitner.models import ReviewSettings
from apps.leitner.operations import plan_catch_up
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from tests.device import Device
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.sessions import KNOWN, UNKNOWN, answer, current, play, start_review


def overdue_deck(learner, count, now):
    deck = make_deck(learner, numbered_words(count))
    for card in Card.objects.in_deck(deck):
        review(card, Rating.GOOD, now - days(30))
    return deck


def test_ten_new_cards_a_day_in_the_order_they_were_added(learner, now):
    make_deck(learner, numbered_words(15))
    assert play(start_review(learner)) == [f"Wort {number}" for number in range(1, 11)]
    assert play(start_review(learner)) == []
    assert len(play(start_review(learner, "extra"))) == 5


def test_due_cards_come_first_the_most_overdue_for_their_interval_in_front(learner, now):
    make_deck(learner, {"neu": "new", "lang": "long", "kurz": "short"})
    for day in (-26, -24, -20):  # 12 days late on 8
        review(card_of(learner, "lang"), Rating.GOOD, now + days(day))
    review(card_of(learner, "kurz"), Rating.GOOD, now - days(6))  # 4 days late on 2
    assert play(start_review(learner)) == ["kurz", "lang", "neu"]


def test_a_missed_card_returns_after_five_others_without_moving_again(learner, now):
    make_deck(learner, numbered_words(8))
    asked = play(start_review(learner), miss={"Wort 1", "Wort 8"})
    assert [int(prompt[-1]) for prompt in asked] == [1, 2, 3, 4, 5, 6, 1, 7, 8, 8]
    card = card_of(learner, "Wort 1")
    assert (card.box, card.interval, card.reviews) == (1, 1, 2)


def test_starting_again_carries_on_so_that_a_miss_still_returns(learner, now):
    make_deck(learner)
    answer(start_review(learner), UNKNOWN)
    assert play(start_review(learner)) == ["Katze", "Apfel", "Hund"]


def test_the_daily_limit_stops_the_review_and_overtime_goes_on(learner, now):
    overdue_deck(learner, 23, now)
    make_deck(learner, name="Fresh")
    session = start_review(learner)
    assert (session.expected, len(play(session))) == (20, 20)
    assert Workload(learner, now).due == 3
    assert play(start_review(learner, "overtime"))[2:] == ["Wort 23", "Hund", "Katze", "Apfel"]


def test_new_cards_are_counted_apart_from_the_limit(learner, now):
    overdue_deck(learner, 20, now)
    make_deck(learner, numbered_words(12, "Neu"), name="Fresh")
    session = start_review(learner)
    assert (session.expected, len(play(session))) == (30, 30)


def test_decks_take_turns_and_a_decks_own_limit_replaces_the_shared_one(learner, now):
    ReviewSettings.objects.create(owner=learner, new_per_day=3)
    for name, limit in {"A": None, "B": None, "C": 4, "D": 0}.items():
        make_deck(learner, numbered_words(9, name), name=name, new_per_day=limit)
    assert Intake(Workload(learner, now)).count == 7
    assert "".join(prompt[0] for prompt in play(start_review(learner))) == "ABCACCC"


def test_a_paused_deck_is_left_out(learner, now):
    make_deck(learner, paused=True)
    assert play(start_review(learner)) == []


def test_the_other_direction_is_held_until_tomorrow(learner, now, time_machine):
    make_deck(learner, {"Hund": "dog"}, asks="both")
    assert play(start_review(learner)) == ["Hund"]
    time_machine.shift(days(1))
    assert play(start_review(learner)) == ["dog"]
    time_machine.shift(days(9))
    assert play(start_review(learner)) == ["Hund"]
    workload = Workload(learner, now + days(10))
    assert (workload.due, workload.held) == (0, 1)


def test_buttons_say_when_the_card_will_return(learner, now):
    make_deck(learner)
    buttons = current(start_review(learner)).content["buttons"]
    assert [(b["label"], b["returns"]) for b in buttons] == [
        ("Unknown", "tomorrow"),
        ("Known", "in 2 days"),
    ]


@pytest.mark.parametrize(("scheduler", "count"), [("fsrs", 4), ("leitner", 2)])
def test_four_buttons_are_shown_where_they_differ(learner, now, scheduler, count):
    ReviewSettings.objects.create(owner=learner, four_buttons=True)
    make_deck(learner, scheduler=scheduler)
    assert len(current(start_review(learner)).content["buttons"]) == count


def test_a_plan_clears_the_backlog_by_its_last_day_and_holds_new_cards(learner, now, time_machine):
    overdue_deck(learner, 90, now)
    make_deck(learner, name="Fresh")
    assert Workload(learner, now).catch_up_offers == [(3, 30), (7, 20)]
    plan_catch_up(learner=learner, days=3, now=now)
    done = []
    for _ in range(4):
        done.append(len(play(start_review(learner))))
        time_machine.shift(days(1))
    assert done == [30, 30, 30, 3]


@pytest.mark.parametrize(
    ("due", "offers"), [(20, []), (25, [(3, 20)]), (150, [(3, 50), (7, 22), (14, 20)])]
)
def test_no_two_offers_name_the_same_pace(learner, now, due, offers):
    overdue_deck(learner, due, now)
    assert Workload(learner, now).catch_up_offers == offers


def test_answering_takes_as_many_queries_with_many_cards_as_with_few(learner, other_learner, now):
    with prepared_statements():  # A connection is asked once, on first use, if it has a pooler.
        pass
    counts = []
    for owner, size in ((learner, 50), (other_learner, 50_000)):
        make_deck(owner, numbered_words(size))
        if connection.vendor == "postgresql":  # Autovacuum cannot see a test's uncommitted rows.
            connection.cursor().execute("ANALYZE")
        device = Device(start_review(owner))
        with CaptureQueriesContext(connection) as planning:
            questions = device.questions()
        with CaptureQueriesContext(connection) as answering:
            assert device.answer(questions[0], **KNOWN).json() == {"verdict": "correct"}
        counts.append(
            [
                sum("SAVEPOINT" not in query["sql"] for query in each)
                for each in (planning, answering)
            ]
        )
    assert counts[0] == counts[1] == [11, 15]
