"""A pupil who only presses Study each day, and answers rightly, meets the goal on time."""

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.leitner.days_off.operations import add_holiday
from apps.memory.schedulers import Rating
from apps.practice.models import Exercise
from apps.practice.operations.sessions import advance
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.lessons.study.playing import play
from tests.lessons.world import TERMS, make_lesson


def study(pupil):
    """Returns how many questions it asked."""
    url, asked = pupil.client.post(reverse("board:study")).url, 0
    if url != "/":
        session = pupil.learner.sessions.get(uuid=url.split("/")[2])
        while isinstance(shown := advance(session=session, now=timezone.now()).asking, Exercise):
            pupil.answer(session, {"answer": shown.content["answer"]["text"]})
            asked += 1
    return asked


@pytest.mark.parametrize("scheduler", ["leitner", "fsrs"])
@pytest.mark.parametrize(
    ("goal", "days_left"),
    [
        ("once", 0),
        ("once", 4),
        ("two_days", 1),
        ("two_days", 4),
        ("three_days", 2),
        ("three_days", 4),
        ("three_days", 7),
    ],
)
def test_study_alone_meets_the_goal(room, learner, ada, time_machine, scheduler, goal, days_left):
    deck = make_deck(learner, numbered_words(12), scheduler=scheduler)
    assignment = room.assign(deck, days=days_left, goal=goal)
    asked = []
    # It is done by the eve, unless the goal needs the day itself.
    for _ in range(max(days_left, assignment.days_needed)):
        asked.append(study(ada))
        time_machine.shift(days(1))
    assert ada.work(assignment).learnt == 12, asked


def test_words_that_the_pupil_knew_before_are_asked_and_marked(
    room, learner, ada, now, time_machine
):
    make_deck(ada.learner, {"Hund": "dog"}, name="Mine", scheduler="fsrs")
    for ago in (60, 50, 30, 1):
        review(card_of(ada.learner, "Hund"), Rating.GOOD, now - days(ago))
    assignment = room.assign(make_deck(learner), days=3)
    for _ in range(4):
        study(ada)
        time_machine.shift(days(1))
    assert ada.work(assignment).is_done


def test_study_alone_meets_a_lessons_goal(room, learner, ada, time_machine):
    assignment = room.assign(make_lesson(learner, TERMS).deck, days=3, goal="three_days")
    for _ in range(3):
        url = ada.client.post(reverse("board:study")).url
        play(ada.learner.sessions.get(uuid=url.split("/")[2]))
        time_machine.shift(days(1))
    assert ada.work(assignment).is_done


def test_days_off_are_not_counted_on(room, learner, ada, now, time_machine):
    first_day = now.date() + days(2)
    add_holiday(learner=ada.learner, first_day=first_day, last_day=first_day + days(4), now=now)
    assignment = room.assign(make_deck(learner, numbered_words(12)), days=6, goal="two_days")
    for _ in range(2):
        assert study(ada) == 12
        time_machine.shift(days(1))
    assert ada.work(assignment).is_done


def test_overdue_work_stays_in_study_until_it_is_done(room, learner, ada, time_machine):
    assignment = room.assign(make_deck(learner, numbered_words(30)), days=1, goal="two_days")
    time_machine.shift(days(3))
    assert ada.client.get("/").context["plan"].shares == {"Assignments": 30}
    assert (study(ada), study(ada)) == (30, 0)
    time_machine.shift(days(1))
    assert study(ada) == 30
    assert ada.work(assignment).is_done
    ada.today()
    assert not ada.learner.exams.exists()


def test_today_is_not_called_done_while_a_test_waits(room, learner, ada):
    deck = make_deck(learner)
    room.assign(deck, days=1)
    room.assign(deck, goal="test")
    assert study(ada) == 3
    page = ada.today()
    assert ("A test is waiting" in page, "Done for today" in page) == (True, False)
