from datetime import date, timedelta

import pytest
from django.urls import reverse

from apps.content.models import BinEntry
from apps.memory.models import Card
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, review

TOMORROW = date(2026, 3, 3).toordinal()
REQUESTS = {"suspend": {"on": 1}, "bury": {"on": 1}, "flag": {"flag": 2}}


@pytest.fixture
def card(learner, now):
    make_deck(learner)
    return card_of(learner, "Hund")


@pytest.fixture
def send(learner_client, card):
    def post(route, **fields):
        response = learner_client.post(reverse(f"library:card_{route}", args=[card.uuid]), fields)
        if response.status_code != 404:
            card.refresh_from_db(from_queryset=Card.with_bin)
        return response

    return post


@pytest.fixture
def history(learner_client, card):
    return lambda: learner_client.get(reverse("library:card_history", args=[card.uuid]))


def log_of(card):
    return list(card.events.order_by("sequence").values_list("kind", "at"))


def listed(client, **filters):
    rows = client.get(reverse("library:items"), filters).context["rows"]
    return [row.item.front for row in rows]


def test_a_late_suspension_is_dated_when_it_was_made_and_touches_one_card(send, card, now):
    review(card, Rating.GOOD, now - days(1))
    assert send("suspend", on=1, at=(now - days(3)).isoformat()).status_code == 204
    assert log_of(card) == [("review", now - days(1)), ("suspend", now - days(3))]
    assert list(Card.objects.filter(status="suspended")) == [card]
    assert list(all_differences()) == []


def test_requests_that_come_again_or_too_late_change_nothing(send, card, now):
    for on, ago in [(1, 3), (1, 3), (0, 1), (1, 3), (1, 2), (0, 1)]:
        assert send("suspend", on=on, at=(now - days(ago)).isoformat()).status_code == 204
    assert log_of(card) == [("suspend", now - days(3)), ("resume", now - days(1))]
    assert card.status == "new"


def test_requests_without_a_time_take_effect_in_turn(send, card):
    statuses = []
    for on in (1, 0, 1):
        send("suspend", on=on)
        statuses.append(card.status)
    assert statuses == ["suspended", "new", "suspended"]


@pytest.mark.parametrize(
    "at", ["2031-01-01T00:00Z", "1970-01-01T00:00Z", "0001-01-01T00:00+14:00", "9999-12-31T23:59"]
)
def test_a_time_that_cannot_be_right_counts_as_now(send, card, now, at):
    send("suspend", on=1, at=at)
    send("bury", on=1, at=at)
    assert (log_of(card), card.buried_until) == ([("suspend", now)], TOMORROW)


def test_a_burial_ends_with_the_study_day_on_which_it_was_made(send, card):
    send("bury", on=1, at="2026-03-02T03:59:00Z")
    assert card.buried_until == TOMORROW - 1
    send("bury", on=1, at="2026-03-02T04:00:00Z")
    assert card.buried_until == TOMORROW
    send("bury", on=0, at="2026-03-02T04:01:00Z")
    assert card.buried_until is None


@pytest.mark.parametrize("on", [0, 1])
def test_a_request_from_an_earlier_day_leaves_todays_burial(send, card, now, on):
    send("bury", on=1)
    send("bury", on=on, at=(now - days(2)).isoformat())
    assert card.buried_until == TOMORROW


def test_a_flag_is_set_and_not_toggled(send, card):
    flags = []
    for flag in (7, 7, 0):
        assert send("flag", flag=flag).status_code == 204
        flags.append(card.flag)
    assert flags == [7, 7, 0]


@pytest.mark.parametrize(
    ("route", "fields", "reason"),
    [
        ("suspend", {}, "must be 1 or 0."),
        ("bury", {"on": "yes"}, "must be 1 or 0."),
        ("bury", {"on": 1, "at": "yesterday"}, "must be a time"),
        ("suspend", {"on": 1, "at": "2026-13-01T00:00:00Z"}, "must be a time"),
        ("suspend", {"on": 1, "at": "2026-03-01T00:00:00+99:00"}, "must be a time"),
        ("flag", {"flag": 8}, "from 0 to 7."),
        ("flag", {"flag": "\0"}, "from 0 to 7."),
    ],
)
def test_bad_fields_are_refused_with_a_reason(send, card, route, fields, reason):
    response = send(route, **fields)
    assert (response.status_code, reason in response.json()["reason"]) == (400, True)
    assert (card.sequence, card.flag, card.buried_until) == (0, 0, None)


def test_a_card_in_the_bin_takes_requests_until_the_bin_is_emptied(send, card, learner, history):
    def statuses():
        return {send(route, **fields).status_code for route, fields in REQUESTS.items()}

    delete(learner.items.filter(front="Hund"))
    assert (statuses(), history().status_code) == ({204}, 200)
    assert (card.status, card.buried_until, card.flag) == ("suspended", TOMORROW, 2)
    BinEntry.objects.update(emptied=True)
    assert statuses() == {404}
    empty_the_bin(learner)
    assert (statuses(), history().status_code) == ({404}, 404)


def test_history_has_the_answers_that_count_and_neither_side(history, card, learner, now):
    for ago, rating in [(9, Rating.AGAIN), (8, Rating.AGAIN), (2, Rating.EASY), (0, Rating.GOOD)]:
        review(card, rating, now - days(ago))
    amend_review(learner=learner, card_id=card.pk, sequence=2, rating=Rating.GOOD, now=now)
    amend_review(learner=learner, card_id=card.pk, sequence=3, rating=None, now=now)
    response = history()
    assert [(each.day, each.result) for each in response.context["answers"]] == [
        (date(2026, 3, 2), "Known"),
        (date(2026, 2, 22), "Known"),
        (date(2026, 2, 21), "Missed"),
    ]
    assert "data-cancel data-close-panel" in response.text
    assert [text for text in ("Hund", "dog", "<html") if text in response.text] == []


def test_a_long_history_is_cut_short(history, card, now):
    for minutes in range(12, 0, -1):
        review(card, Rating.AGAIN, now - timedelta(minutes=minutes))
    text = history().text
    assert (text.count("Missed"), "2 earlier answers" in text) == (10, True)


def test_a_buried_card_is_shown_as_due_tomorrow(send, history, card, now, time_machine):
    review(card, Rating.AGAIN, now - days(5))
    send("bury", on=1)
    assert ("Buried" in history().text, "due 3 Mar" in history().text) == (True, True)
    time_machine.shift(days(1))
    assert ("Buried" in history().text, "due now" in history().text) == (False, True)


def test_the_items_page_changes_the_flag_and_unburies(send, card, learner_client):
    page = reverse("library:item", args=[card.item.uuid])
    send("bury", on=1)
    assert send("change", flag=6).url == page
    text = learner_client.get(page).text
    assert ("Turquoise flag" in text, "Unbury" in text) == (True, True)
    send("change", flag=9)
    send("change", flag=1, unbury="")
    assert (card.flag, card.buried_until) == (6, None)
    send("change", flag=0)
    text = learner_client.get(page).text
    assert ("Turquoise flag" in text, "Unbury" in text) == (False, False)


def test_the_list_finds_flagged_and_buried_items(send, learner_client, time_machine):
    send("flag", flag=1)
    Card.objects.filter(item__front="Katze").update(flag=3, buried_until=TOMORROW)
    assert listed(learner_client, q="-flag:0") == ["Katze", "Hund"]
    assert listed(learner_client, q="flag:1") == ["Hund"]
    assert listed(learner_client, q="is:buried") == ["Katze"]
    assert "Red flag</span>" in learner_client.get(reverse("library:items")).text
    time_machine.shift(days(1))
    assert listed(learner_client, q="is:buried") == []


def test_resetting_all_that_is_buried_unburies_it_and_keeps_flags(learner_client, card, now):
    review(card, Rating.GOOD, now)
    Card.objects.exclude(item__front="Apfel").update(flag=1, buried_until=TOMORROW)
    fields = {"action": "reset", "everything": "on"}
    learner_client.post(reverse("library:items") + "?q=is:buried", fields)
    marks = Card.objects.order_by("id").values_list("status", "buried_until", "flag")
    assert list(marks) == [("new", None, 1), ("new", None, 1), ("new", None, 0)]
