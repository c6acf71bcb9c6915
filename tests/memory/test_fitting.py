import csv
import random
from datetime import datetime

import pytest
from django.db import transaction
from django.utils.module_loading import import_string
from django_q.models import OrmQ, Schedule

from apps.memory.events import Event, Kind
from apps.memory.fitting import histories, schedule
from apps.memory.fitting.histories import histories_of
from apps.memory.fitting.scoring import first_day_held_back, log_loss
from apps.memory.models import Card, Fit
from apps.memory.operations.log import append_events
from apps.memory.operations.manual import reset_cards
from apps.memory.operations.reviews import amend_review
from apps.memory.queries import learner_options
from apps.memory.replay import with_policies
from apps.memory.schedulers import FSRS, Rating, Review
from apps.memory.verification import differences
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.worker import run_jobs

AGAIN, _, GOOD, _ = Rating
DEFAULTS = FSRS().parameters


@pytest.fixture
def tasks():
    return pytest.importorskip("apps.memory.fitting.tasks")


def study(learner, answers, scheduler="fsrs"):
    """Gives the learner a card for each list of (time, rating)."""
    deck = make_deck(learner, numbered_words(len(answers)), scheduler=scheduler)
    with transaction.atomic():
        append_events(
            [
                (card, Event(Kind.REVIEW, at, learner.study_day(at), rating))
                for card, given in zip(
                    with_policies(Card.objects.in_deck(deck)), answers, strict=True
                )
                for at, rating in given
            ]
        )


def forgetful(now, cards=100):
    """Four tests of memory a card, half of them failed: far worse than FSRS expects."""
    chance = random.Random(1)
    return [
        [(now - days(number % 50 + ago), chance.choice([AGAIN, GOOD])) for ago in (12, 9, 6, 3, 0)]
        for number in range(cards)
    ]


def as_histories(answers):
    return [[Review(rating, at.toordinal(), at) for at, rating in given] for given in answers]


def test_fitting_is_scheduled_daily(schedules):
    daily = Schedule.objects.get(name="Fit FSRS parameters", schedule_type=Schedule.DAILY)
    assert import_string(daily.func) is schedule.queue_fits


def test_a_forgetful_learner_gets_shorter_intervals(tasks, learner, now):
    study(learner, forgetful(now))
    schedule.queue_fits()
    assert run_jobs() == 1
    assert (learner.fit.accepted, learner.fit.tests) == (True, 400)
    [own] = {tuple(card.policy.scheduler.parameters) for card in learner.cards.all()}
    assert list(own) == learner_options(learner, "fsrs")["parameters"]
    first = Review(GOOD, 0, now)
    assert (FSRS(parameters=own).review(None, first).due, FSRS().review(None, first).due) == (1, 2)
    assert list(differences(Card.objects.all())) == []
    schedule.queue_fits()
    assert run_jobs() == 0


@pytest.mark.parametrize(
    ("cards", "scheduler", "installed", "jobs"),
    [
        (100, "fsrs", True, 1),
        (99, "fsrs", True, 0),
        (100, "leitner", True, 0),
        (100, "fsrs", False, 0),
    ],
)
def test_a_fit_needs_history_fsrs_cards_and_the_library(
    learner, now, monkeypatch, cards, scheduler, installed, jobs
):
    monkeypatch.setattr(schedule, "is_installed", lambda: installed)
    study(learner, forgetful(now, cards), scheduler)
    schedule.queue_fits()
    assert OrmQ.objects.count() == jobs


def test_parameters_that_fail_on_later_reviews_are_refused(tasks, learner, now):
    reformed = [[(now + days(ago), GOOD) for ago in (1, 3, 9)] for _ in range(60)]
    study(learner, forgetful(now) + reformed)
    tasks.fit_learner(learner.pk)
    assert Fit.objects.get().accepted is False
    assert learner_options(learner, "fsrs") == {}


def test_a_fit_must_beat_the_learners_own_parameters_too(tasks, now):
    past = as_histories(forgetful(now))
    assert tasks.better_parameters(past, tasks.better_parameters(past, DEFAULTS)) is None


def test_a_history_with_no_earlier_tests_gives_no_parameters(tasks, now):
    past = as_histories([[(now - days(2), GOOD), (now, GOOD)]] * 400)
    assert tasks.better_parameters(past, DEFAULTS) is None


@pytest.mark.parametrize("rating", list(Rating))
def test_a_history_of_one_rating_gives_parameters_that_the_scheduler_takes(tasks, now, rating):
    past = as_histories([[(at, rating) for at, _ in given] for given in forgetful(now)])
    fitted = tasks.fitted_parameters(past, before=now.toordinal())
    assert len(FSRS(parameters=fitted).engine.parameters) == 21


def test_histories_honour_corrections_and_resets(learner, now):
    make_deck(learner)
    card = card_of(learner, "Hund")
    for day in range(3):
        review(card, AGAIN, now + days(day))
    for sequence, rating in {2: None, 3: GOOD}.items():
        amend_review(learner=learner, card_id=card.pk, sequence=sequence, rating=rating, now=now)
    reset_cards(learner=learner, cards=Card.objects.all(), now=now + days(3))
    for day in (3, 4):
        review(card, GOOD, now + days(day))
    today = learner.study_day(now)
    assert [[(r.day - today, r.rating) for r in each] for each in histories_of(learner)] == [
        [(0, AGAIN), (2, GOOD)],
        [(3, GOOD), (4, GOOD)],
    ]


def test_a_card_imported_without_its_past_is_left_out(learner, now):
    make_deck(learner, {"Hund": "dog"}, scheduler="fibonacci")
    [card], today = with_policies(Card.objects.all()), learner.study_day(now)
    append_events([(card, Event(Kind.IMPORT, now, today, data={"level": 5, "due": today}))])
    for day in range(1, 4):
        review(card, GOOD, now + days(day))
    assert histories_of(learner) == []


def test_the_history_read_is_bounded(learner, now, monkeypatch):
    monkeypatch.setattr(histories, "MAX_EVENTS", 17)
    monkeypatch.setattr(histories, "MAX_REVIEWS_A_CARD", 4)
    study(learner, forgetful(now, cards=10))
    assert [len(history) for history in histories_of(learner)] == [4, 4, 4]


def test_log_loss_scores_only_first_answers_of_later_days(now):
    past = [[Review(rating, day, now) for day, rating in [(0, GOOD), (2, AGAIN), (2, GOOD)]]]
    # Two days after a first "good", the standard parameters expect 90.95% to be recalled.
    assert log_loss(DEFAULTS, past, since=0) == pytest.approx(2.402, abs=0.001)


def test_a_real_learner_whom_the_standard_parameters_suit_keeps_them(tasks, learner, shared_data):
    answers = {}
    with (shared_data / "revlogs" / "py-fsrs-review-logs.csv").open() as file:
        for row in csv.DictReader(file):
            answer = datetime.fromisoformat(row["review_time"]), Rating(int(row["review_rating"]))
            answers.setdefault(row["card_id"], []).append(answer)
    study(learner, list(answers.values()))
    past = histories_of(learner)
    since = first_day_held_back(past)
    fitted = tasks.fitted_parameters(past, before=since)
    losses = [log_loss(each, past, since=since) for each in (DEFAULTS, fitted)]
    assert losses == pytest.approx([0.450, 0.452], abs=0.001)
    assert tasks.better_parameters(past, DEFAULTS) is None
