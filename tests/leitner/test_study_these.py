import re

import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.manual import suspend_cards
from apps.memory.schedulers import Rating
from apps.practice.models import Session
from tests.device import Device, labels
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.sessions import play

CHOOSER = reverse("leitner:study_these")


def offers(client, address=CHOOSER, **these):
    """The buttons that start a session."""
    page = client.get(address, these or None).text
    return re.findall(r'name="extent"\s+value="\w+">([^<]+)', page)


def start(client, extent, ask_by="", **these):
    fields = {"extent": extent, "ask_by": ask_by}
    page = client.post(reverse("leitner:start_these"), fields, query_params=these)
    return Session.objects.get(uuid=page.url.split("/")[-2])


@pytest.fixture
def deck(learner, now):
    """Of the four that are tagged, one is due, one is not, one is new and one is suspended."""
    tagged = {"Hund": "dog", "Katze": "cat", "Apfel": "apple", "Maus": "mouse"}
    drafts = [ItemDraft(*pair, tags=("exam1",)) for pair in tagged.items()]
    deck = make_deck(learner, [*drafts, ItemDraft("Haus", "house"), ItemDraft("Baum", "tree")])
    for front, ago in (("Apfel", 5), ("Haus", 5), ("Hund", 1)):
        review(card_of(learner, front), Rating.GOOD, now - days(ago))
    suspend_cards(learner=learner, cards=Card.objects.filter(item__front="Maus"), now=now)
    return deck


def test_a_parent_is_studied_with_all_beneath_it_each_in_its_own_way(learner_client, learner, now):
    make_deck(learner, {"Hund": "dog"}, name="German::Animals", ask_by="typed")
    make_deck(learner, {"Haus": "house"}, name="German::Town")
    make_deck(learner, {"rot": "red"}, name="German::Colours", paused=True)
    make_deck(learner, {"chat": "cat"}, name="French")
    parent = learner.decks.get(name="German").uuid
    assert offers(learner_client, deck=parent) == ["Study all 2", "Cram 2"]
    assert "German::Colours" in learner_client.get(CHOOSER, {"deck": parent}).text
    questions = Device(start(learner_client, "everything", deck=parent)).questions()
    assert [(each["label"], each["marking"]) for each in questions] == [
        ("Hund", "spelling"),
        ("Haus", "rating"),
    ]


def test_everything_goes_past_a_round(learner_client, learner, now):
    deck = make_deck(learner, numbered_words(23))
    assert len(play(start(learner_client, "everything", deck=deck.uuid))) == 23


def test_ticked_items_are_studied_alone(learner_client, learner, deck):
    ticked = [card_of(learner, front).item.uuid for front in ("Hund", "Baum")]
    page = learner_client.post(
        reverse("leitner:study_ticked"), {"ticked": ticked}, query_params={"deck": deck.uuid}
    )
    assert offers(learner_client, page.url) == ["Study all 2", "Cram 2"]
    session = start(learner_client, "cram", deck=deck.uuid, ticked=ticked)
    assert sorted(labels(Device(session).questions())) == ["Baum", "Hund"]
    assert ReviewEvent.objects.filter(kind="review").count() == 3
