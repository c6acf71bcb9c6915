"""The one Study button."""

from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from apps.leitner.operations import change_settings
from apps.memory.schedulers import Rating
from apps.practice.models import Session
from apps.remediation.causes import Cause
from tests.classes.world import Classroom
from tests.drills import course
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.lessons.study import playing
from tests.lessons.world import make_lesson
from tests.remediation import stories
from tests.sessions import KNOWN, answer, current, play, start_review
from tests.tracks.factories import make_track

STUDY = reverse("board:study")


def plan(client):
    return client.get("/").context["plan"]


def press(client, name="study"):
    url = client.post(STUDY, {name: ""}).url
    return None if url == "/" else Session.objects.get(uuid=url.split("/")[2])


def summary(client, session):
    return " ".join(client.get(session.get_absolute_url()).text.split())


def finish(session, track=None):
    """Answers all rightly, and returns how many questions that was."""
    if session.deck and session.deck.kind == "lesson":
        playing.play(session)
        return session.owner.cards.filter(item__kind="tidbit", reviews__gt=0).count()
    if session.deck:
        return sum(step != "teach" for step, _ in course.play(track))
    stories.sit(session)
    return session.exercises.exclude(attempt=None).values("card").distinct().count()


def test_one_sitting_asks_all_that_it_counted(learner_client, learner, now):
    make_deck(learner)
    make_lesson(learner)
    track = make_track(learner, ["articles"], language="de", descriptor="")
    course.sitting(track)
    before = plan(learner_client)
    assert before.shares == {"Decks": 3, "German": 20, "Hope": 5, "German sentences": 1}
    assert (before.count, before.minutes) == (29, 12)

    asked, session = [], press(learner_client)
    while session:
        asked.append(finish(session, track))
        is_last = len(asked) == 4
        said = summary(learner_client, session)
        assert ("Next:" in said) != is_last
        assert is_last or "Done for today" not in said
        session = press(learner_client, "go_on")

    assert asked == [3, 20, 5, 1]
    assert "Done for today" in learner_client.get("/").text


@pytest.mark.parametrize("seed", range(3))
def test_a_lessons_bar_counts_what_today_did_though_an_exercise_asks_several(
    learner_client, learner, now, time_machine, monkeypatch, seed
):
    monkeypatch.setattr("apps.lessons.study.operations.Random", lambda: Random(seed))
    make_lesson(learner)
    has_grouped = False
    for _ in range(8):
        if count := plan(learner_client).count:
            session = press(learner_client)
            has_grouped |= len(session.options["agenda"]) < count
            assert f"0 of {count}" in summary(learner_client, session)
            playing.play(session)
            assert f"{count} of {count}" in summary(learner_client, session)
        time_machine.shift(days(1))
    assert has_grouped


def test_a_check_comes_first(learner_client, learner, now, time_machine):
    deck = stories.known_deck(learner)
    stories.practise(deck, {stories.DOG: ["die Hund"]})
    stories.repaired(deck.items.get(front=stories.DOG), Cause.SLIP)
    make_deck(learner, {"ja": "yes"}, name="More")
    time_machine.shift(days(1))
    assert list(plan(learner_client).shares) == ["Checks", "Decks"]
    assert press(learner_client).kind == "check"


def test_an_assigned_lesson_comes_before_a_pupils_own_decks(client, learner, other_learner, now):
    room = Classroom(learner)
    room.join(other_learner, "Ada")
    room.assign(make_lesson(learner).deck)
    make_deck(other_learner)
    client.force_login(other_learner)
    assert list(plan(client).shares) == ["Hope", "Decks"]


@pytest.fixture
def backlog(learner, now):
    change_settings(learner=learner, daily_limit=100)
    for item in make_deck(learner, numbered_words(60)).items.all():
        review(card_of(learner, item.front), Rating.GOOD, now - days(9))


def test_five_minutes_leave_the_rest_for_later(backlog, learner_client):
    assert (plan(learner_client).count, plan(learner_client).minutes) == (60, 8)
    assert len(play(press(learner_client, "short"))) == 37
    assert plan(learner_client).count == 23
    assert len(play(press(learner_client))) == 23


def test_a_second_press_or_device_carries_on(backlog, learner_client, learner):
    session = press(learner_client, "short")
    answer(session, KNOWN)
    (phone := Client()).force_login(learner)
    assert plan(phone).count == 59
    assert press(phone) == session
    assert len(play(Session.objects.get())) == 59


def test_the_count_keeps_to_the_daily_limit(backlog, learner_client, learner):
    change_settings(learner=learner, daily_limit=20)
    assert plan(learner_client).count == len(play(press(learner_client))) == 20
    assert "Your daily limit holds back 40 more." in learner_client.get("/").text


def test_a_card_that_is_due_one_way_and_new_the_other_counts_once(learner_client, learner, now):
    make_deck(learner, {"Hund": "dog", "Katze": "cat"}, asks="both")
    review(card_of(learner, "Hund"), Rating.GOOD, now - days(9))
    assert plan(learner_client).count == 2
    session = press(learner_client)
    assert play(session) == ["Hund", "Katze"]
    assert "2 of 2" in summary(learner_client, session)


def test_with_nothing_waiting_it_leads_back_to_today(learner_client, now):
    assert press(learner_client) is press(learner_client, "go_on") is None


def test_the_ending_says_what_was_learnt_and_what_comes(learner_client, learner, now):
    make_deck(learner)
    review(card_of(learner, "Apfel"), Rating.GOOD, now - days(9))
    session = start_review(learner)
    play(session, miss={"Hund"})
    assert current(session) is None
    said = summary(learner_client, session)
    assert "You learnt 2 new cards, and remembered 1 from before." in said
    assert "1 question will be due by tomorrow." in said
    assert "Remind me" in said

    learner_client.post(reverse("board:reminders"), {"off": ""})
    assert "Remind me" not in summary(learner_client, session)
