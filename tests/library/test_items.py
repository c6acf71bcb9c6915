import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.memory.operations.policies import set_deck_policy
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, numbered_words, review

HUND = {"front": "Hund", "back": "dog"}


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def item(learner, deck):
    return learner.items.get(front="Hund")


def url(route, subject):
    return reverse(f"library:{route}", args=[subject.uuid])


def test_added_item_has_every_field_and_a_card(learner_client, learner, deck):
    fields = {
        "accepted": "auto\r\n\r\nmotor car\r\nauto",
        "tags": "a1, road  a1",
        "notes": "x\r\ny",
    }
    response = learner_client.post(url("add", deck), {"front": " Wagen", "back": "car"} | fields)
    item = card_of(learner, "Wagen").item
    assert (item.accepted, item.tags, item.notes) == (["auto", "motor car"], "a1 road", "x\ny")
    assert item.front_language == "de"
    assert "was added" in response.text


def test_duplicate_is_named_and_another_meaning_is_not_one(learner_client, deck, item):
    page = learner_client.post(url("add", deck), {"front": " Hund", "back": "dog"}).text
    assert "<bdi>Hund</bdi> – <bdi>dog</bdi>" in page
    assert "is already in this deck" in page
    assert "was added" in learner_client.post(url("add", deck), HUND | {"back": "hound"}).text
    assert deck.items.count() == 4


@pytest.mark.parametrize(
    "bad",
    [
        {"back": " "},
        {"front": "x" * 10_001},
        {"notes": "a\x00"},
        {"reading": "x" * 501},
        {"accepted": "\n".join(map(str, range(51)))},
        {"accepted_fronts": "x" * 501},
        {"tags": " ".join(map(str, range(101)))},
        {"tags": "x" * 101},
    ],
)
def test_limits(learner_client, deck, item, bad):
    for target in (url("add", deck), url("item", item), url("edit_in_place", item)):
        response = learner_client.post(target, HUND | bad)
        assert list(response.context["form"].errors) == list(bad)
        assert "HX-Trigger" not in response


def test_editing_sets_and_clears_both_lists_of_answers(learner_client, item):
    learner_client.post(url("item", item), HUND | {"accepted": "a\nb", "accepted_fronts": "Köter"})
    item.refresh_from_db()
    assert (item.accepted, item.accepted_fronts) == (["a", "b"], ["Köter"])
    assert "\na\nb</textarea>" in learner_client.get(url("item", item)).text
    learner_client.post(url("item", item), HUND | {"accepted": "", "accepted_fronts": ""})
    item.refresh_from_db()
    assert (item.accepted, item.accepted_fronts) == ([], [])


def test_editing_cannot_make_a_duplicate(learner_client, item):
    page = learner_client.post(url("item", item), {"front": "Katze", "back": "cat"}).text
    assert "You already have “Katze” with this back." in page
    item.refresh_from_db()
    assert item.front == "Hund"


def test_edit_in_place(learner_client, item):
    editor = url("edit_in_place", item)
    assert "<html" not in learner_client.get(editor).text
    assert learner_client.get(f"{editor}?cancel").text == ""
    response = learner_client.post(editor, HUND | {"back": "hound"})
    assert (response.status_code, response["HX-Trigger"]) == (204, "item-edited")
    item.refresh_from_db()
    assert item.back == "hound"


def test_history_is_told_in_plain_words(learner_client, learner, deck, item, now):
    card = card_of(learner, "Hund")
    review(card, Rating.AGAIN, now - days(3))
    amend_review(
        learner=learner, card_id=card.pk, sequence=1, rating=Rating.GOOD, now=now - days(3)
    )
    review(card, Rating.GOOD, now - days(1))
    amend_review(learner=learner, card_id=card.pk, sequence=3, rating=None, now=now)
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now)
    for action in ("suspend", "resume", "reset"):
        response = learner_client.post(url("item_action", item), {"action": action}, follow=True)
    assert [(line.what, line.then.label) for line in reversed(response.context["history"])] == [
        ("Missed (corrected)", "Box 2"),
        ("Answer corrected to “Known”", "Box 2"),
        ("Known (undone)", "Box 2"),
        ("Answer undone", "Box 2"),
        ("Switched to Fibonacci", "Box 1"),
        ("Suspended", "Suspended"),
        ("Resumed", "Box 1"),
        ("Reset", "New"),
    ]


@pytest.mark.parametrize("reviews", [1, 30])
def test_queries_do_not_grow_with_history(
    learner_client, learner, item, now, django_assert_num_queries, reviews
):
    for ago in range(reviews, 0, -1):
        review(card_of(learner, "Hund"), Rating.AGAIN, now - days(ago))
    with django_assert_num_queries(17):
        learner_client.get(url("item", item))


def test_deleting_from_the_items_page(learner_client, deck, item):
    assert (
        learner_client.post(url("item_action", item), {"action": "delete"}).url == "/library/items/"
    )
    assert deck.items.count() == 2


def test_a_tidbit_can_be_viewed_but_not_changed(learner_client, learner, item):
    learner.items.update(kind="tidbit")
    page = learner_client.get(url("item", item)).text
    assert "dog" in page
    assert "<textarea" not in page
    for route in ("item", "item_action", "edit_in_place"):
        assert learner_client.post(url(route, item), HUND).status_code == 404


def test_history_dates_a_card_that_falls_due_by_the_hour(learner_client, learner, now):
    make_deck(learner, scheduler="decay")
    card = card_of(learner, "Hund")
    review(card, Rating.GOOD, now)
    assert "Box 3, due 6 Mar 2026" in learner_client.get(url("item", card.item)).text


def test_cards_that_fall_due_by_the_hour_cost_no_query_each(learner_client, learner, now):
    deck = make_deck(learner, numbered_words(5), scheduler="decay")
    with CaptureQueriesContext(connection) as while_new:
        learner_client.get(url("deck", deck))
    count = len(while_new)
    for card in learner.cards.all():
        review(card, Rating.GOOD, now)
    with CaptureQueriesContext(connection) as once_answered:
        learner_client.get(url("deck", deck))
    assert len(once_answered) == count
