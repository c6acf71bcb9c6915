"""What is due, answers and lessons' events through /api/v1/."""

import json
from datetime import date
from uuid import uuid4

import pytest

from apps.leitner.operations import change_settings
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from apps.practice.queries import unfinished_today
from tests.api.programs import Script, problem
from tests.factories import card_of, days, delete, make_deck, review, standing_reviews
from tests.lessons.study.playing import play, start_only
from tests.lessons.world import TERMS, make_lesson


@pytest.fixture
def card(learner, deck):
    return card_of(learner, "Hund")


def answer(card, at, **more):
    return {"id": uuid4(), "card": card.uuid, "answered_at": at.isoformat()} | (
        more or {"rating": 3}
    )


def prompts(page):
    return [each["prompt"]["text"] for each in page["results"]]


def test_due_cards_come_before_new_ones_within_the_daily_limits(script, learner, deck, now):
    review(card_of(learner, "Apfel"), Rating.GOOD, now - days(9))
    change_settings(learner=learner, new_per_day=1)
    first = script.get("due", limit=1)
    second = script.send("GET", first["next"]).json()
    assert (first["count"], prompts(first), prompts(second)) == (2, ["Apfel"], ["Hund"])
    assert second["next"] is None
    for front in ("Apfel", "Hund"):
        script.post("answers", **answer(card_of(learner, front), now))
    assert script.get("due") == {"count": 0, "next": None, "results": []}


def test_a_suspended_card_is_not_due(script, card):
    changed = script.patch(f"cards/{card.uuid}", suspended=True, flag=4)
    assert (changed["status"], changed["flag"]) == ("suspended", 4)
    assert prompts(script.get("due")) == ["Katze", "Apfel"]
    assert script.patch(f"cards/{card.uuid}", suspended=False) == changed | {"status": "new"}


def test_an_answer_counts_once_however_often_it_is_sent(script, learner, card, now, time_machine):
    body = answer(card, now)
    first = script.send("POST", "answers", body)
    time_machine.shift(days(1))
    again = Script(learner).send("POST", "answers", body | {"rating": 1})
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert standing_reviews(card) == [(date(2026, 3, 2), Rating.GOOD)]


@pytest.mark.parametrize("scheduler", ["leitner", "fsrs"])
def test_answers_count_as_of_their_own_times_in_any_order(script, learner, now, scheduler):
    make_deck(learner, scheduler=scheduler)
    in_order, shuffled = card_of(learner, "Hund"), card_of(learner, "Katze")
    given = [(now - days(9), 3), (now - days(5), 1), (now + days(400), 3)]
    for card, answers in ((in_order, given), (shuffled, given[::-1])):
        for at, rating in answers:
            script.post("answers", **answer(card, at, rating=rating))
        assert standing_reviews(card) == [
            *((date(2026, 2, 21), 3), (date(2026, 2, 25), 1), (date(2026, 3, 2), 3))
        ]
    assert list(all_differences()) == []
    assert unfinished_today(learner, now) is None


def test_what_was_typed_is_checked(script, card, now):
    replies = [script.post("answers", **answer(card, now, typed=each)) for each in ("Dog", "cow")]
    assert [each["verdict"] for each in replies] == ["correct", "wrong"]
    assert replies[1]["card"]["misses"] == 1


def test_an_undone_answer_stays_undone_when_it_is_sent_again(script, card, now):
    body = answer(card, now)
    script.post("answers", **body)
    assert script.send("DELETE", f"answers/{body['id']}").status_code == 204
    again = script.post("answers", **body)
    assert (again["undone"], again["card"]["status"]) == (True, "new")
    assert script.get(f"answers/{body['id']}") == again


def test_an_answer_to_a_card_in_the_bin_is_kept(script, card, deck, now):
    delete(deck.items.filter(front="Hund"))
    script.post("answers", **answer(card, now))
    assert len(standing_reviews(card)) == 1


def test_an_id_names_one_answer(script, card, learner, other_learner, now):
    body = answer(card, now)
    script.post("answers", **body)
    make_deck(other_learner)
    for sender, owner in ((script, learner), (Script(other_learner), other_learner)):
        reused = body | {"card": card_of(owner, "Katze").uuid}
        assert problem(sender.send("POST", "answers", reused)) == (409, "conflict")


@pytest.mark.parametrize(
    "change",
    [
        *({"rating": 5}, {"rating": True}, {"typed": "dog"}, {"id": "1"}, {"latency_ms": -1}),
        *({"answered_at": each} for each in (1772452800, "2026-03-02T12:00", "0001-01-01T00:00Z")),
    ],
)
def test_a_doubtful_answer_is_refused(script, card, now, change):
    assert problem(script.send("POST", "answers", answer(card, now) | change)) == (422, "invalid")
    assert not Attempt.objects.exists()


def test_a_lessons_events_are_those_of_its_download(script, learner, learner_client):
    play(start_only(make_lesson(learner, TERMS), "vocab_match"))
    [lesson] = script.get("lessons")["results"]
    events, page = [], {"next": f"lessons/{lesson['id']}/events?limit=2"}
    while page["next"]:
        page = script.send("GET", page["next"]).json()
        events += page["results"]
    lines = learner_client.get(f"/lessons/{lesson['id']}/events/").streaming_content
    assert events == list(map(json.loads, lines))
    assert len(events) > 2
