"""A phone keeps an answer, and sends it when a desktop has long since moved on."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client
from django.urls import reverse

from apps.memory.operations.binning import delete_deck
from apps.memory.operations.restoring import restore
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, standing_reviews
from tests.sessions import start_review

MONDAY, WEDNESDAY = date(2026, 3, 2), date(2026, 3, 4)


class Device:
    def __init__(self, session):
        self.client, self.session = Client(), session
        self.client.force_login(session.owner)

    def answer(self, rating, **more):
        """Answers what the page shows, and returns the request that would be sent."""
        page = self.client.get(self.session.get_absolute_url()).text
        address = re.search(r'action="([^"]*/answer/)"', page)[1]
        answer_id = re.search(r'name="answer_id" value="([^"]*)"', page)[1]
        fields = {"rating": rating, "answer_id": answer_id, **more}
        return lambda: self.client.post(address, fields)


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


@pytest.fixture
def send(session, now, time_machine):
    """Monday's Known, still on the phone on Wednesday."""
    kept = Device(session).answer(3, answered_at=(now + timedelta(seconds=5)).isoformat())
    time_machine.move_to(now + days(2), tick=False)
    return kept


def test_it_counts_on_its_day_after_the_review_was_finished(send, desktop, session, card, now):
    desktop.client.post(reverse("practice:finish", args=[session.uuid]))
    assert send().status_code == 200
    assert (standing_reviews(card), card.due_on) == ([(MONDAY, 3)], WEDNESDAY)
    assert Attempt.objects.get().received_at == now + days(2)


def test_it_counts_after_the_card_was_edited(send, desktop, card):
    edited = {"front": "der Hund", "back": "dog"}
    desktop.client.post(reverse("library:item", args=[card.item.uuid]), edited)
    assert "der Hund" in desktop.client.get(desktop.session.get_absolute_url()).text
    assert send().status_code == 200
    assert standing_reviews(card) == [(MONDAY, 3)]


def test_it_counts_beside_the_desktops_answer_to_the_same_question(send, desktop, card):
    desktop.answer(3)()
    assert "Katze" in send().text
    assert (standing_reviews(card), card.box) == ([(MONDAY, 3), (WEDNESDAY, 3)], 3)
    assert list(all_differences()) == []


def test_it_counts_after_the_desktop_took_back_an_answer(send, desktop, session, card):
    desktop.answer(1)()
    desktop.client.post(reverse("practice:undo", args=[session.exercises.earliest("id").uuid]))
    send()
    assert standing_reviews(card) == [(MONDAY, 3)]


@pytest.mark.parametrize("desktop_first", [False, True])
def test_sending_it_again_changes_nothing(send, desktop, card, desktop_first):
    if desktop_first:
        desktop.answer(1)()
    assert {send().status_code for _ in range(3)} == {200}
    assert len(standing_reviews(card)) == Attempt.objects.count() == 1 + desktop_first


def test_it_is_logged_in_the_bin_for_an_item(send, desktop, learner, card, now):
    entry = delete(learner.items.filter(front="Hund"))
    desktop.answer(3)
    assert "Katze" in send().text
    restore(entry=entry, now=now + days(2))
    assert (standing_reviews(card), card.due_on) == ([(MONDAY, 3)], WEDNESDAY)


@pytest.mark.parametrize("kind", ["practise", "cram"])
def test_a_session_whose_deck_is_in_the_bin_ends_and_says_so(learner_client, deck, kind, now):
    learner_client.post(reverse(f"leitner:{kind}", args=[deck.uuid]))
    session = deck.sessions.get()
    kept = Device(session).answer(1)
    delete_deck(deck=deck, now=now)
    assert "is in the bin. Your answers are kept with it." in kept().text
    assert Attempt.objects.get().verdict == "wrong"
    empty_the_bin(deck.owner)
    assert "Its deck has been deleted." in learner_client.get(session.get_absolute_url()).text
    assert kept().status_code == 404


@pytest.mark.parametrize(("error", "day"), [(-400, MONDAY), (400, WEDNESDAY)])
def test_a_devices_time_is_held_between_asking_and_arrival(
    session, card, now, time_machine, error, day
):
    kept = Device(session).answer(3, answered_at=(now + days(error)).isoformat())
    time_machine.move_to(now + days(2), tick=False)
    kept()
    assert standing_reviews(card) == [(day, 3)]


def test_an_id_that_another_learners_answer_has_is_refused(send, other_learner):
    send()
    make_deck(other_learner)
    page = Device(start_review(other_learner)).answer(3, answer_id=Attempt.objects.get().uuid)()
    assert "Another answer has this one’s id." in page.text
    assert (Attempt.objects.count(), "answer_id" in page.text) == (1, True)
