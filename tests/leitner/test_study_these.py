import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.content.drafts import ItemDraft
from apps.content.models import Deck, Item
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.manual import suspend_cards
from apps.memory.schedulers import Rating
from apps.practice.models import Session
from tests.device import Device, labels
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, numbered_words, review
from tests.portability.account.files import export, restore
from tests.practice.papers.sitting import hand_in, set_test, to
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


def test_a_deck_filtered_to_a_tag_asks_what_its_counts_say(learner_client, learner, deck):
    make_deck(learner, [ItemDraft("chat", "cat", tags=("exam1",))], name="French")
    these = {"deck": deck.uuid, "q": "tag:exam1"}
    assert offers(learner_client, **these) == ["Review 1", "Study all 3", "Cram 3"]
    assert "1 suspended" in learner_client.get(CHOOSER, these).text
    asked = {
        extent: labels(Device(start(learner_client, extent, **these)).questions())
        for extent in ("due", "everything", "cram")
    }
    assert (asked["due"], asked["everything"]) == (["Apfel"], ["Apfel", "Katze", "Hund"])
    assert sorted(asked["cram"]) == ["Apfel", "Hund", "Katze"]
    assert offers(learner_client, q="tag:exam1")[-1] == "Cram 4"


def test_a_search_asks_only_the_directions_that_a_deck_asks(learner_client, learner, now):
    deck = make_deck(learner, {"Hund": "dog"}, asks="both", paused=True)
    assert offers(learner_client, q="hund")[-1] == "Cram 2"
    Deck.objects.filter(pk=deck.pk).update(asks="reverse")
    assert labels(Device(start(learner_client, "cram", q="hund")).questions()) == ["dog"]


@pytest.mark.parametrize(
    ("search", "fronts"),
    [("is:new", ["Katze", "Baum"]), ("is:due", ["Apfel", "Haus"]), ("rated:2", ["Hund"])],
)
def test_a_search_keeps_its_cards_though_answers_and_days_change_it(
    learner_client, deck, now, time_machine, search, fronts
):
    session = start(learner_client, "everything", q=search)
    Device(session).answer(rating=1)
    time_machine.move_to(now + days(5), tick=False)
    reloaded = Device(session).batch(recap=True)
    assert (reloaded["expected"], labels(reloaded["again"])) == (len(fronts), fronts[:1])
    assert sorted(play(session)) == sorted(fronts)

    summary = learner_client.get(session.get_absolute_url()).text
    again = unescape(re.search(r'href="([^"]+)">Study these again', summary)[1])
    session = start(learner_client, "cram", **parse_qs(urlsplit(again).query))
    assert set(fronts) <= set(labels(Device(session).questions()))


def test_it_follows_what_another_device_answers_edits_and_deletes(learner_client, learner, deck):
    session = start(learner_client, "everything", q="is:due or is:new")
    review(card_of(learner, "Apfel"), Rating.GOOD, timezone.now())
    delete(Item.objects.filter(front="Katze"))
    Item.objects.filter(front="Baum").update(front="der Baum")
    batch = Device(session).batch(recap=True)
    assert (batch["expected"], labels(batch["questions"])) == (2, ["Haus", "der Baum"])


def test_both_due_directions_are_asked_unless_one_was_seen_before(learner_client, learner, now):
    deck = make_deck(learner, {"Hund": "dog", "Katze": "cat"}, asks="both")
    for card in learner.cards.all():
        review(card, Rating.GOOD, now - days(5))
    review(card_of(learner, "Katze"), Rating.GOOD, now)
    assert offers(learner_client, deck=deck.uuid)[0] == "Review 2"
    assert "1 waits until tomorrow" in learner_client.get(CHOOSER, {"deck": deck.uuid}).text
    assert play(start(learner_client, "due", deck=deck.uuid)) == ["Hund", "dog"]


def test_only_the_same_set_is_carried_on_with(learner_client, deck):
    these = {"deck": deck.uuid, "q": "tag:exam1"}
    session = start(learner_client, "cram", **these)
    Device(session).answer(rating=3)
    assert "carries on from the 1 " in learner_client.get(CHOOSER, these).text
    assert start(learner_client, "cram", **these) == session
    whole = learner_client.post(reverse("leitner:cram", args=[deck.uuid]), follow=True)
    assert whole.context["session"] != session
    # With no signal, only a session on the whole deck may go on with the deck's kept cards.
    assert f'data-deck="{deck.uuid}"' in whole.text
    assert 'data-deck=""' in learner_client.get(session.get_absolute_url()).text


def test_a_search_in_a_destroyed_deck_does_not_widen(learner_client, learner, deck, now):
    make_deck(learner, {"chat": "cat"}, name="French")
    session = start(learner_client, "cram", deck=deck.uuid, q="is:new")
    learner_client.post(reverse("library:delete_deck", args=[deck.uuid]))
    empty_the_bin(learner)
    assert "Its deck has been deleted" in learner_client.get(session.get_absolute_url()).text


def test_a_mistake_in_the_search_is_pointed_at(learner_client, deck):
    assert offers(learner_client, q="is:neww") == []
    assert "is:neww”" in learner_client.get(CHOOSER, {"q": "is:neww"}).context["mistake"]


def test_an_account_file_keeps_a_session_and_a_test(learner_client, learner, other_learner, deck):
    ticked = [card_of(learner, front).item.uuid for front in ("Hund", "Baum")]
    start(learner_client, "everything", deck=deck.uuid, ticked=ticked)
    paper = set_test(learner_client, 1, these={"q": "front:Hund"})
    learner_client.post(to("keep_drafts", paper), {"1": "dog"})
    restore(other_learner, export(learner))
    session, paper = other_learner.sessions.order_by("id")
    device = Device(session)
    assert labels(device.questions()) == ["Baum", "Hund"]
    assert "1 of 1 right" in hand_in(device.client, paper, {}).text
