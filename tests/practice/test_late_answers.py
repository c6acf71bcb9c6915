"""A phone keeps an answer, and sends it when a desktop has long since moved on."""

from datetime import date, timedelta
from urllib.parse import unquote

import pytest
from django.urls import reverse

from apps.memory.operations.binning import delete_deck
from apps.memory.operations.restoring import restore
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from tests.device import Device, labels
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, standing_reviews
from tests.sessions import current, start_review

MONDAY, WEDNESDAY = date(2026, 3, 2), date(2026, 3, 4)


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def session(deck, learner):
    return start_review(learner)


@pytest.fixture
def card(deck, learner):
    return card_of(learner, "Hund")


@pytest.fixture
def desktop(session):
    return Device(session)


@pytest.fixture(params=["from a batch", "on a page of its own"])
def send(request, session, now, time_machine):
    """Monday's Known, still on the phone on Wednesday."""
    phone, given = Device(session), {"rating": 3, "answered_at": now + timedelta(seconds=5)}
    kept = phone.keep(**given)
    if request.param == "on a page of its own":
        address = reverse("practice:answer", args=[current(session).uuid])
        fields = given | {"answer_id": phone.fields({"ticket": ""})["answer_id"]}

        def kept():
            return phone.client.post(address, fields)

    time_machine.move_to(now + days(2), tick=False)
    return kept


def reason(response):
    assert response["Mnemo-Outcome"] == "refused"
    return unquote(response["Mnemo-Reason"])


def test_it_counts_on_its_day_after_the_review_was_finished(send, desktop, session, card, now):
    desktop.client.post(reverse("practice:finish", args=[session.uuid]))
    assert send()["Mnemo-Outcome"] == "stored"
    assert (standing_reviews(card), card.due_on) == ([(MONDAY, 3)], WEDNESDAY)
    assert Attempt.objects.get().received_at == now + days(2)


def test_it_counts_after_the_card_was_edited(send, desktop, card):
    edited = {"front": "der Hund", "back": "dog"}
    desktop.client.post(reverse("library:item", args=[card.item.uuid]), edited)
    assert labels(desktop.questions())[0] == "der Hund"
    send()
    assert standing_reviews(card) == [(MONDAY, 3)]
    assert Attempt.objects.get().exercise.content["prompt"]["text"] == "Hund"


def test_it_counts_beside_the_desktops_answer_to_the_same_question(send, desktop, card):
    desktop.answer(rating=3)
    send()
    assert (standing_reviews(card), card.box) == ([(MONDAY, 3), (WEDNESDAY, 3)], 3)
    assert list(all_differences()) == []


def test_it_counts_after_the_desktop_took_back_an_answer(send, desktop, card):
    desktop.answer(rating=1)
    desktop.undo(Attempt.objects.get().uuid)
    send()
    assert standing_reviews(card) == [(MONDAY, 3)]


@pytest.mark.parametrize("desktop_first", [False, True])
def test_sending_it_again_changes_nothing(send, desktop, card, desktop_first):
    if desktop_first:
        desktop.answer(rating=1)
    assert {send()["Mnemo-Outcome"] for _ in range(3)} == {"stored"}
    assert len(standing_reviews(card)) == Attempt.objects.count() == 1 + desktop_first


def test_it_is_logged_in_the_bin_for_an_item(send, desktop, learner, card, now):
    entry = delete(learner.items.filter(front="Hund"))
    assert labels(desktop.questions()) == ["Katze", "Apfel"]
    send()
    restore(entry=entry, now=now + days(2))
    assert (standing_reviews(card), card.due_on) == ([(MONDAY, 3)], WEDNESDAY)


@pytest.mark.parametrize("kind", ["practise", "cram"])
def test_a_session_whose_deck_is_in_the_bin_ends_and_says_so(learner_client, deck, kind, now):
    learner_client.post(reverse(f"leitner:{kind}", args=[deck.uuid]))
    session = deck.sessions.get()
    phone, address = Device(session), session.get_absolute_url()
    kept = phone.keep(rating=1)
    delete_deck(deck=deck, now=now)
    assert (kept().json(), phone.questions()) == ({"verdict": "wrong"}, [])
    assert "is in the bin. Your answers are kept with it." in learner_client.get(address).text
    empty_the_bin(deck.owner)
    assert "Its deck has been deleted." in learner_client.get(address).text
    assert reason(kept()) == "Its card has been emptied from the bin."


@pytest.mark.parametrize(("error", "day"), [(-400, MONDAY), (400, WEDNESDAY)])
def test_a_devices_time_is_held_between_asking_and_arrival(
    session, card, now, time_machine, error, day
):
    kept = Device(session).keep(rating=3, answered_at=now + days(error))
    time_machine.move_to(now + days(2), tick=False)
    kept()
    assert standing_reviews(card) == [(day, 3)]


def test_an_id_that_another_learners_answer_has_is_refused(send, other_learner):
    send()
    make_deck(other_learner)
    other = Device(start_review(other_learner))
    reply = other.answer(rating=3, answer_id=Attempt.objects.get().uuid)
    assert reason(reply) == "Another answer has this one’s id. Answer again."
    assert Attempt.objects.count() == 1
