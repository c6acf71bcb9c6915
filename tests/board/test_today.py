from uuid import uuid4

import pytest
from django.urls import reverse
from django_q.models import Schedule

from apps.board import tasks
from apps.board.models import Activity
from apps.board.operations import visit_board
from apps.board.outlook import Outlook
from apps.board.snapshots import Snapshot
from apps.board.sources import SOURCES
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.sessions import KNOWN, answer, play, start_review
from tests.worker import run_jobs


@pytest.fixture
def studied(learner, now):
    """Hund is due tomorrow; Katze and Apfel the day after."""
    make_deck(learner)
    play(start_review(learner), miss={"Hund"})


def toasts():
    return [activity.snapshot["text"] for activity in Activity.objects.filter(state="toasted")]


def test_the_board_shows_exactly_what_is_due(studied, learner_client, time_machine):
    seen = []
    for _ in range(3):
        context = learner_client.get("/").context
        seen.append((context["workload"].due, context["decks"].tiles[0].counts.due, toasts()))
        time_machine.shift(days(1))
    assert seen == [(0, 0, []), (1, 1, ["1 question due"]), (3, 3, ["3 questions due"])]
    assert Activity.objects.filter(type="review").count() == 1


def test_logging_in_refreshes_the_board(studied, client, learner, time_machine):
    time_machine.shift(days(2))
    client.force_login(learner)
    assert toasts() == ["3 questions due"]


def test_starting_consumes_the_toast_until_there_is_something_new(
    studied, learner_client, learner, time_machine
):
    time_machine.shift(days(2))
    answer(start_review(learner), KNOWN)
    seen = []
    for _ in range(3):
        learner_client.get("/")
        seen.append(toasts())
        time_machine.shift(days(1))
    assert seen == [[], [], ["3 questions due"]]


def test_a_toast_can_be_dismissed(studied, learner_client, time_machine):
    time_machine.shift(days(2))
    learner_client.get("/")
    learner_client.post(reverse("board:dismiss", args=[Activity.objects.get(type="review").uuid]))
    assert list(learner_client.get("/").context["toasts"]) == []


def test_unique_toasts_stand_side_by_side_and_leave_with_their_subject(learner, now, monkeypatch):
    waiting = {uuid4(): Snapshot(name, "/", due=1, newest=1) for name in ("Ode", "Sonnet")}
    monkeypatch.setitem(SOURCES, "poem", lambda outlook: waiting)
    visit_board(outlook=Outlook(learner, now))
    assert sorted(toasts()) == ["Ode", "Sonnet"]
    waiting.popitem()
    visit_board(outlook=Outlook(learner, now))
    assert toasts() == ["Ode"]


def test_the_hourly_job_refreshes_active_learners_only(
    studied, learner, other_learner, now, time_machine
):
    make_deck(other_learner)
    review(card_of(other_learner, "Hund"), Rating.GOOD, now - days(40))
    visit_board(outlook=Outlook(other_learner, now - days(40)))
    time_machine.shift(days(2))
    tasks.refresh_active_boards()
    run_jobs()
    assert toasts() == ["3 questions due"]


def test_the_hourly_job_leaves_the_rest_of_the_boards_to_another(
    studied, learner, other_learner, now, time_machine, monkeypatch
):
    make_deck(other_learner)
    review(card_of(other_learner, "Hund"), Rating.GOOD, now)
    visit_board(outlook=Outlook(other_learner, now))
    time_machine.shift(days(2))
    monkeypatch.setattr(tasks, "SECONDS_PER_JOB", -1)
    tasks.refresh_active_boards()
    assert toasts() == ["3 questions due"]
    run_jobs()
    assert sorted(toasts()) == ["1 question due", "3 questions due"]


def test_the_refresh_is_scheduled_hourly(schedules):
    assert Schedule.objects.get(func="apps.board.tasks.refresh_active_boards").schedule_type == "H"


def test_more_decks_take_no_more_queries(
    learner_client, learner, now, django_assert_max_num_queries
):
    for number in range(30):
        make_deck(learner, numbered_words(12, f"Deck {number}"), name=str(number))
    learner_client.get("/")
    with django_assert_max_num_queries(31):
        learner_client.get("/")


def test_decks_come_before_the_offer_of_a_first_lesson(studied, learner_client):
    page = learner_client.get("/").text
    assert page.index("Your decks") < page.index("Your lessons")
    assert "not started" not in page
