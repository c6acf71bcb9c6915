import pytest
from django.urls import reverse

from apps.leitner.intake import Intake
from apps.leitner.workload import Workload
from apps.memory.models import ReviewEvent
from apps.practice.models import Attempt
from apps.practice.operations.answers import InvalidAnswer, submit_answer, undo_answer
from tests.device import shown
from tests.factories import card_of, make_deck
from tests.sessions import KNOWN, UNKNOWN, answer, current, play, start_review


@pytest.fixture
def session(learner, now):
    make_deck(learner)
    return start_review(learner)


def test_a_second_answer_gets_the_first_result_back(session, now):
    exercise = current(session)
    first, second = (submit_answer(exercise=exercise, answer=a, now=now) for a in (KNOWN, UNKNOWN))
    assert (second.pk, second.verdict, ReviewEvent.objects.count()) == (first.pk, "correct", 1)


@pytest.mark.parametrize("response", [{}, {"rating": 9}, {"rating": "x"}])
def test_an_invalid_answer_saves_nothing(session, response):
    with pytest.raises(InvalidAnswer):
        answer(session, response)
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("response", "signal", "rating"),
    [
        (KNOWN, "got_it", 3),
        (UNKNOWN, "struggled", 1),
        (KNOWN | {"hint_used": True}, "hint_used", 2),
        (KNOWN | {"latency_ms": 10**12}, "struggled", 3),
        (KNOWN | {"confidence": "unsure"}, "struggled", 3),
        ({"skipped": True}, "skipped", None),
    ],
)
def test_an_attempt_carries_one_signal_and_gives_a_rating(session, response, signal, rating):
    assert answer(session, response).signal == signal
    assert ReviewEvent.objects.values_list("rating", flat=True).first() == rating


def test_undo_restores_the_card_and_the_days_allowance_and_asks_again(session, learner, now):
    attempt = answer(session, KNOWN)
    current(session)
    for _ in range(2):
        undo_answer(exercise=attempt.exercise, now=now)
    assert card_of(learner, "Hund").status == "new"
    assert Intake(Workload(learner, now)).count == 3
    assert play(session) == ["Hund", "Katze", "Apfel"]


def test_undo_reopens_a_finished_session_and_can_go_further_back(session, now):
    play(session)
    for exercise in list(session.exercises.order_by("-position")[:2]):
        undo_answer(exercise=exercise, now=now)
    assert play(session) == ["Katze", "Apfel"]


def test_finishing_early_shows_the_summary(session, learner_client):
    answer(session, UNKNOWN)
    page = learner_client.post(reverse("practice:finish", args=[session.uuid]))
    assert page.context["tally"].first.percent_right == 0
    assert "Your answers are saved" in page.text


def test_a_cards_text_stays_text(learner, now):
    make_deck(learner, {"<b>{{ x }}</b>": '"><img src=x>'})
    page = shown(start_review(learner))
    assert "&lt;b&gt;{{ x }}&lt;/b&gt;" in page
    assert "<img src=x" not in page
