"""Questions are issued ahead, stored only once answered, and marked alike on both sides."""

from random import Random
from urllib.parse import unquote
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session as Login
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.leitner.operations import change_settings, open_session
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.marks import bury_card
from apps.memory.schedulers import Rating
from apps.practice.matching import AnswerKey, Strictness, right_spellings
from apps.practice.models import Attempt, Exercise, Session
from apps.quiz.queries import Waiting, cards_to_ask, waiting
from tests.device import Device, labels
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.sessions import play, start_review


@pytest.fixture
def device(learner, now):
    make_deck(learner)
    return Device(start_review(learner))


@pytest.fixture
def typist(learner, now):
    make_deck(learner, ask_by="typed")
    return Device(start_review(learner))


def test_a_batch_stores_nothing_and_follows_the_cards_in_hand(learner, now):
    make_deck(learner, numbered_words(30), new_per_day=25)
    device = Device(start_review(learner))
    first = device.batch(recap=True)
    assert (len(first["questions"]), first["hasMore"], first["expected"]) == (20, True, 25)
    second = device.batch(*first["questions"])
    assert labels(second["questions"]) == [f"Wort {number}" for number in range(21, 26)]
    assert (second["hasMore"], Exercise.objects.count()) == (False, 0)


def some_library(learner, luck, now):
    change_settings(
        learner=learner, daily_limit=luck.randint(1, 30), new_per_day=luck.randint(0, 9)
    )
    for name in "ABC":
        make_deck(
            learner,
            numbered_words(luck.randint(1, 14), name),
            name=name,
            asks=luck.choice(["forward", "both"]),
            new_per_day=luck.choice([None, None, 0, 4, 12]),
        )
    for card in Card.objects.filter(owner=learner).order_by("id"):
        if luck.random() < 0.5:
            review(card, Rating.GOOD, now - days(luck.randint(1, 20)))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("mode", ["usual", "overtime", "extra"])
def test_batches_ask_what_one_card_at_a_time_would(learner, other_learner, now, seed, mode):
    for owner in (learner, other_learner):
        some_library(owner, Random(seed), now)
    device, luck, issued, answered = Device(start_review(learner, mode)), Random(seed), [], 0
    while more := device.questions(*issued):
        issued += more
        for question in issued[answered : (answered := luck.randint(answered, len(issued)))]:
            device.answer(question, rating=3)
    assert labels(issued) == play(start_review(other_learner, mode))


def test_a_reload_is_told_of_the_misses_and_what_can_be_taken_back(device):
    hund, katze, _ = device.questions()
    device.answer(hund, rating=1)
    device.answer(katze, rating=3)
    batch = device.batch(recap=True)
    ids = [str(each) for each in Attempt.objects.order_by("id").values_list("uuid", flat=True)]
    assert batch["turns"] == [
        {"card": hund["card"], "outcome": "wrong", "id": ids[0]},
        {"card": katze["card"], "outcome": "right", "id": ids[1]},
    ]
    assert (labels(batch["again"]), labels(batch["questions"])) == (["Hund", "Katze"], ["Apfel"])


def test_a_miss_brings_its_question_back_with_true_buttons(device):
    reply = device.answer(rating=1).json()
    assert reply["again"]["html"].count("tomorrow") == 2


@pytest.mark.parametrize("kind", ["review", "practise", "cram"])
def test_a_buried_card_waits_until_tomorrow(learner, now, time_machine, kind):
    deck = make_deck(learner)
    bury_card(learner=learner, card_id=card_of(learner, "Hund").pk, at=now)
    for expected in (["Apfel", "Katze"], ["Apfel", "Hund", "Katze"]):
        session = open_session(
            learner=learner, kind=kind, now=now, deck=None if kind == "review" else deck
        )
        assert sorted(labels(Device(session).questions())) == expected
        time_machine.shift(days(1))


def test_the_chat_leaves_a_buried_card_for_tomorrow(learner, now):
    deck, card = make_deck(learner), card_of(learner, "Hund")
    review(card, Rating.GOOD, now - days(5))
    bury_card(learner=learner, card_id=card.pk, at=now)
    assert card.pk not in cards_to_ask(deck, "forward", size=9, now=now, text_only=False)
    assert waiting(deck, "forward", now) == Waiting(0, 2, (now + days(1)).date())


@pytest.mark.parametrize(
    ("ask_by", "marking"), [("", "spelling"), ("flashcard", "rating"), ("choice", "choice")]
)
def test_the_way_of_asking_is_picked_on_starting(typist, learner, learner_client, ask_by, marking):
    typist.answer(answer="no")
    learner_client.post(reverse("leitner:review"), {"mode": "usual", "ask_by": ask_by})
    assert learner.sessions.count() == 1
    assert {question["marking"] for question in typist.questions()} == {marking}


def test_the_listed_choice_is_the_one_that_the_server_calls_correct(learner, now):
    make_deck(learner, ask_by="choice")
    device = Device(start_review(learner))
    question = device.questions()[0]
    verdicts = {str(n): device.answer(question, choice=n).json()["verdict"] for n in range(3)}
    assert [n for n, verdict in verdicts.items() if verdict == "correct"] == question["right"]


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        (AnswerKey("dog", ("hound",)), ["dog", "hound"]),
        (AnswerKey("Blue; green"), ["Blue; green", "Blue", "green", "blue; green", "blue"]),
        (
            AnswerKey("No, I would rather not."),
            ["No, I would rather not.", "no, i would rather not."],
        ),
        (AnswerKey("犬", reading="いぬ", language="ja"), ["犬", "いぬ"]),
    ],
)
def test_only_spellings_that_pass_the_checker_are_listed(key, spellings):
    assert right_spellings(key, Strictness()) == spellings


@pytest.mark.parametrize("is_sent_twice", [False, True])
def test_the_learners_own_verdict_stands_over_the_checkers(typist, learner, is_sent_twice):
    send = typist.keep(answer="hound")
    if is_sent_twice:
        assert send().json()["verdict"] == "wrong"
    for _ in range(2):
        assert send(verdict="correct").json()["verdict"] == "correct"
    card = card_of(learner, "Hund")
    assert (card.box, card.reviews, card.misses, Attempt.objects.count()) == (2, 1, 0, 1)


def test_an_answer_that_is_neither_right_nor_wrong_counts_only_once_it_is_decided(learner, now):
    make_deck(learner, [ItemDraft("know", "wissen"), ItemDraft("know", "kennen")], ask_by="typed")
    send = Device(start_review(learner)).keep(answer="kennen")
    assert (list(send().json()), Exercise.objects.count()) == (["tryAgain"], 0)
    assert send(verdict="close").json()["verdict"] == "close"
    assert ReviewEvent.objects.get().rating == Rating.HARD


@pytest.mark.parametrize(("kind", "reviews"), [("practise", 2), ("cram", 0)])
def test_a_session_that_began_offline_is_made_by_its_first_answer(device, learner, kind, reviews):
    named = {"session": uuid4(), "kind": kind, "deck": learner.decks.get().uuid}
    for question in device.questions()[:2]:
        device.answer(question, rating=3, **named)
    session = Session.objects.get(uuid=named["session"])
    assert (session.kind, session.deck.name, session.exercises.count()) == (kind, "German", 2)
    assert ReviewEvent.objects.count() == reviews


def test_what_was_not_issued_to_this_learner_is_refused(device, other_learner):
    make_deck(other_learner)
    other = Device(start_review(other_learner))
    question = device.questions()[0]
    replies = [
        other.answer(question, rating=3),
        device.answer(question | {"ticket": "x" + question["ticket"]}, rating=3),
        device.answer(question, rating=3, session=other.session.uuid),
        device.answer(question, rating=3, kind="lesson"),
    ]
    assert [unquote(reply["Mnemo-Reason"]) for reply in replies] == [
        "This server did not ask you that question.",
        "This server did not ask you that question.",
        "It names another session.",
        "Mnemo has no such way of studying.",
    ]
    fields = other.fields(question, cards=question["card"])
    assert other.client.post(reverse("practice:again"), fields).json() == {"questions": []}
    assert not Exercise.objects.exists()


def test_a_kept_request_waits_for_its_own_learner(device, learner, other_learner):
    send = device.keep(rating=3)
    Login.objects.all().delete()
    assert send()["Mnemo-Outcome"] == "login"
    device.client.force_login(other_learner)
    assert (send()["Mnemo-Outcome"], Attempt.objects.count()) == ("login", 0)
    device.client.force_login(learner)
    assert (send()["Mnemo-Outcome"], Attempt.objects.count()) == ("stored", 1)


def test_a_device_is_told_that_its_account_is_erased(device, learner_client):
    send = device.keep(rating=3)
    learner_client.post(reverse("accounts:forget_me"), {"password": "correct horse battery"})
    assert send()["Mnemo-Outcome"] == "erased"
