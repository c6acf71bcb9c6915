"""What a device is given to keep."""

from datetime import date
from uuid import uuid4

import pytest
from django.urls import reverse

from apps.board.offline import stock
from apps.content.drafts import ItemDraft
from apps.leitner.days_off.operations import add_holiday
from apps.leitner.exams.operations import set_exam
from apps.leitner.operations import change_settings
from apps.memory.schedulers import Rating
from tests.device import Device
from tests.factories import card_of, days, make_deck, numbered_words, review, standing_reviews
from tests.sessions import start_review


@pytest.fixture
def fetch(learner_client, now):
    def fetch(held=(), held_ways=()):
        fields = {"held": " ".join(held), "held_ways": " ".join(held_ways)}
        return learner_client.post(reverse("board:offline_stock"), fields).json()

    return fetch


def by_day(kept):
    found = [[] for _ in kept["days"]]
    for entry in kept["entries"]:
        found[entry["day"]].append(kept["questions"][entry["stamp"]]["label"])
    return found


def test_it_lists_a_week_of_due_and_new_cards_within_the_daily_limits(fetch, learner, now):
    change_settings(learner=learner, daily_limit=2, new_per_day=1)
    make_deck(learner, numbered_words(8))
    for number, ago in [(1, 5), (2, 4), (3, 3), (4, 0)]:
        review(card_of(learner, f"Wort {number}"), Rating.GOOD, now - days(ago))
    numbers = [[int(label[-1]) for label in day] for day in by_day(fetch())]
    assert numbers == [[1, 2], [3, 5], [4, 6], [7], [8], [], []]


def test_a_later_days_card_can_be_answered_at_any_time_from_now(fetch, learner, now, time_machine):
    make_deck(learner, new_per_day=1)
    question = next(each for each in fetch()["questions"].values() if each["label"] == "Apfel")
    assert question["waits"] == {"right": 2, "wrong": 1}
    time_machine.shift(days(5))
    Device(start_review(learner)).answer(question, rating=3, answered_at=now + days(1))
    assert standing_reviews(card_of(learner, "Apfel")) == [(date(2026, 3, 3), 3)]


def test_the_other_ways_of_asking_follow_once_every_card_is_held(fetch, learner):
    make_deck(learner, numbered_words(5))
    first = fetch()
    assert first["ways"] == {}
    ways = fetch(first["questions"])["ways"]
    assert [sorted(ways[stamp]) for stamp in first["questions"]] == [["choice", "typed"]] * 5
    assert fetch(first["questions"], ways)["ways"] == {}


def test_only_what_has_changed_is_sent_again(fetch, learner):
    make_deck(learner)
    held = list(fetch()["questions"])
    assert fetch(held)["questions"] == {}
    item = learner.items.get(front="Katze")
    item.notes = "purrs"
    item.save()
    assert [each["label"] for each in fetch(held)["questions"].values()] == ["Katze"]


def test_it_comes_in_parts_and_stops_at_its_limit(fetch, learner, monkeypatch):
    monkeypatch.setattr(stock, "MAX_CARDS", 12)
    monkeypatch.setattr(stock, "QUESTIONS_PER_REQUEST", 7)
    make_deck(learner, numbered_words(30))
    first = fetch()
    assert (len(first["entries"]), len(first["questions"])) == (12, 7)
    assert len(fetch(first["questions"])["questions"]) == 5


def test_later_parts_are_larger_up_to_a_limit(fetch, learner, monkeypatch):
    monkeypatch.setattr(stock, "QUESTIONS_PER_REQUEST", 2)
    monkeypatch.setattr(stock, "MOST_QUESTIONS_PER_REQUEST", 5)
    make_deck(learner, numbered_words(16))
    held, sizes = [], []
    while fresh := fetch(held)["questions"]:
        held += fresh
        sizes.append(len(fresh))
    assert sizes == [2, 2, 4, 5, 3]


def test_a_card_whose_media_do_not_fit_is_left_out(fetch, learner):
    shared, other = uuid4(), uuid4()
    for digest in (shared, other):
        learner.media.create(digest=digest, content_type="image/png", size=30_000_000, data=b"")

    def pictured(name, digest):
        html = f'{name}<img src="/media/{digest}/">'
        face = {"prompt": name, "answer": "x", "prompt_html": html, "answer_html": "x"}
        return ItemDraft(name, "x", faces={"forward": face})

    make_deck(learner, [pictured("a", shared), pictured("b", other), pictured("c", shared)])
    kept = fetch()
    assert by_day(kept)[0] == ["a", "c"]
    assert [each["media"] for each in kept["questions"].values()] == [[f"/media/{shared}/"]] * 2


@pytest.mark.parametrize("name", ["service_worker", "offline_today", "offline_player"])
def test_the_kept_pages_are_the_same_for_everyone(client, learner, name):
    strangers = client.get(reverse(f"board:{name}")).text
    client.force_login(learner)
    assert client.get(reverse(f"board:{name}")).text == strangers


def test_an_exams_cards_come_first_on_each_day_past_the_limits(fetch, learner, now):
    change_settings(learner=learner, new_per_day=1)
    make_deck(learner)
    deck = make_deck(learner, numbered_words(6), name="Biology")
    set_exam(learner=learner, subject=deck, day=date(2026, 3, 7), daily_limit=50, now=now)
    kept = fetch()
    assert by_day(kept)[:4] == [
        ["Wort 1", "Wort 2"],
        ["Wort 3", "Wort 4"],
        ["Wort 5", "Wort 6"],
        ["Hund"],
    ]
    assert [entry.get("examDay") for entry in kept["entries"]] == [5] * 6 + [None] * 3
    assert max(day["new"] for day in kept["days"]) == 1
    review(card_of(learner, "Wort 3"), Rating.GOOD, now)
    assert by_day(fetch())[1] == ["Wort 4"]


def test_days_off_have_no_cards_and_the_week_is_kept_from_after_them(fetch, learner, now):
    make_deck(learner, new_per_day=1)
    add_holiday(learner=learner, first_day=date(2026, 3, 3), last_day=date(2026, 3, 12), now=now)
    kept = fetch()
    assert by_day(kept) == [["Hund"], *[[]] * 10, ["Katze"], ["Apfel"], *[[]] * 4]
    assert [day.get("isOff") for day in kept["days"]][:2] == [None, True]
