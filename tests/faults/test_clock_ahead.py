"""The server's clock was 60 days ahead for a while, and has been corrected."""

from datetime import date, timedelta

import pytest
from django_q.models import OrmQ, Schedule
from django_q.tasks import async_task

from apps.memory.operations.manual import resume_cards, suspend_cards
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from mnemo.serving.clock import bring_jobs_forward
from tests.factories import card_of, days, make_deck, numbered_words, review, standing_reviews
from tests.sessions import play, start_review
from tests.worker import run_jobs

ERROR = days(60)


@pytest.fixture
def move_to(time_machine, now):
    return lambda since: time_machine.move_to(now + since, tick=False)


@pytest.fixture
def card(learner, now, move_to):
    """Known on 2 March, and on the 4th, when the clock said 3 May."""
    learner.joined_at = now - days(1)
    learner.save()
    make_deck(learner, numbered_words(30))
    play(start_review(learner))
    move_to(days(2) + ERROR)
    play(start_review(learner))
    return card_of(learner, "Wort 1")


def test_answers_move_the_cards_again(card, learner, learner_client, move_to):
    move_to(days(4))
    page = learner_client.get("/").context
    assert (page["workload"].done, page["intake"].count) == (0, 10)
    assert standing_reviews(card) == [(date(2026, 3, 2), 3), (date(2026, 3, 4), 3)]
    assert Attempt.objects.latest("answered_at").answered_at.date() == date(2026, 3, 4)

    move_to(days(6))
    assert "Wort 1" in play(start_review(learner))
    assert (card_of(learner, "Wort 1").box, list(all_differences())) == (4, [])


def test_the_worker_knows_how_far_ahead_it_was(card, schedules, now, move_to):
    Schedule.objects.update(next_run=now + days(9) + ERROR + timedelta(hours=1))
    move_to(days(9))
    bring_jobs_forward(now + days(9))
    run_jobs()
    assert standing_reviews(card) == [(date(2026, 3, 2), 3), (date(2026, 3, 4), 3)]


def test_scheduled_and_queued_jobs_wait_no_longer(schedules, now, move_to):
    move_to(ERROR)
    async_task("apps.board.tasks.refresh_active_boards")
    Schedule.objects.update(next_run=now + ERROR + timedelta(minutes=20))
    move_to(days(0))
    bring_jobs_forward(now)
    assert set(Schedule.objects.values_list("next_run", flat=True)) == {now}
    assert set(OrmQ.objects.values_list("lock", flat=True)) == {now}


def test_jobs_that_are_rightly_waiting_are_left_alone(schedules, now):
    Schedule.objects.filter(schedule_type="I").update(next_run=now + timedelta(minutes=15))
    Schedule.objects.filter(schedule_type="H").update(next_run=now + timedelta(hours=1))
    Schedule.objects.filter(schedule_type="D").update(next_run=now + days(1))
    bring_jobs_forward(now)
    assert (Schedule.objects.filter(next_run=now).count(), OrmQ.objects.count()) == (0, 0)


def test_a_card_suspended_meanwhile_can_be_resumed(card, learner, now, move_to, learner_client):
    cards = learner.cards.filter(pk=card.pk)
    suspend_cards(learner=learner, cards=cards, now=now + days(2) + ERROR)
    move_to(days(3))
    resume_cards(learner=learner, cards=cards, now=now + days(3))
    learner_client.get("/")
    assert (cards.get().status, cards.get().due_on.month) == ("active", 3)


def test_an_account_made_meanwhile_recovers_too(learner, now, move_to):
    learner.joined_at = now + ERROR
    move_to(ERROR)
    make_deck(learner)
    play(start_review(learner))
    move_to(days(0))
    start_review(learner)
    assert card_of(learner, "Hund").due_on == date(2026, 3, 4)


@pytest.mark.parametrize("behind", [days(30), days(56 * 365)])
def test_a_clock_that_is_behind_moves_nothing(learner, now, move_to, behind):
    make_deck(learner)
    for day in range(0, 60, 3):
        card = review(card_of(learner, "Hund"), Rating.GOOD, now + days(day))
    move_to(days(60) - behind)
    start_review(learner)
    assert card_of(learner, "Hund").sequence == card.sequence
