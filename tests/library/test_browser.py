import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.memory.operations.manual import suspend_cards
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, numbered_words, review

ITEMS = "/library/items/"


@pytest.fixture
def deck(learner, now):
    """Hund is due in box 2, Katze waits in box 1, Vogel is mastered and Maus is suspended."""
    drafts = [
        ItemDraft("Hund", "dog", tags=("pet",)),
        ItemDraft("Katze", "cat", tags=("pet", "A1")),
        ItemDraft("Vogel", "bird"),
        ItemDraft("Maus", "mouse", tags=("carpet",)),
        ItemDraft("Äpfel", "apples"),
    ]
    deck = make_deck(learner, drafts)
    review(card_of(learner, "Hund"), Rating.GOOD, now - days(2))
    review(card_of(learner, "Katze"), Rating.AGAIN, now)
    for ago in (78, 76, 72, 64, 48, 32, 16, 0):
        review(card_of(learner, "Vogel"), Rating.GOOD, now - days(ago))
    suspend_cards(learner=learner, cards=learner.cards.filter(item__front="Maus"), now=now)
    return deck


def url_of(deck):
    return reverse("library:deck", args=[deck.uuid])


def shown(client, url=ITEMS, **filters):
    return [row.item.front for row in client.get(url, filters).context["rows"]]


def act(client, url, action, *fronts, **fields):
    ticked = list(Item.objects.filter(front__in=fronts).values_list("uuid", flat=True))
    response = client.post(url, {"action": action, "ticked": ticked} | fields, follow=True)
    return " ".join(map(str, response.context["messages"])) or response.text


@pytest.mark.parametrize(
    ("filters", "fronts"),
    [
        ({}, ["Hund", "Katze", "Vogel", "Maus", "Äpfel"]),
        ({"q": "APFEL"}, ["Äpfel"]),
        ({"box": "new"}, ["Äpfel"]),
        ({"box": "1"}, ["Katze"]),
        ({"box": "5"}, []),
        ({"box": "mastered"}, ["Vogel"]),
        ({"box": "suspended"}, ["Maus"]),
        ({"due": "1"}, ["Hund"]),
        ({"due": "1", "box": "1"}, []),
        ({"tag": "pet"}, ["Hund", "Katze"]),
        ({"tag": "pet", "q": "cat", "page": "9"}, ["Katze"]),
    ],
)
def test_filters(learner_client, deck, filters, fronts):
    assert shown(learner_client, url_of(deck), **filters) == fronts
    assert shown(learner_client, deck=deck.uuid, **filters) == fronts
    assert shown(learner_client, **filters) == fronts[::-1]


def test_only_ones_own_words_are_listed_or_changed(learner_client, learner, other_learner):
    theirs = make_deck(other_learner, {"geheim": "secret"})
    make_deck(learner, {"Tyger": "burning", "Hund": "dog"})
    learner.items.filter(front="Tyger").update(kind="tidbit")
    assert shown(learner_client) == ["Hund"]
    assert shown(learner_client, deck=theirs.uuid) == []
    assert act(learner_client, ITEMS, "delete", "geheim", "Tyger") == "Moved 0 items to the bin."
    assert "Select a valid choice" in act(learner_client, ITEMS, "move", "Hund", target=theirs.uuid)


def test_a_row_names_its_decks_in_alphabetical_order(learner_client, learner):
    for name in ("Zoo", "Animals"):
        make_deck(learner, {"Hund": "dog"}, name)
    [row] = learner_client.get(ITEMS).context["rows"]
    assert [name for _, name in row.decks] == ["Animals", "Zoo"]


@pytest.mark.parametrize("words", [1, 120])
def test_queries_do_not_grow_with_the_deck(
    learner_client, learner, django_assert_num_queries, words
):
    deck = make_deck(learner, numbered_words(words), asks="both")
    with django_assert_num_queries(12):
        learner_client.get(url_of(deck))
    with django_assert_num_queries(8):
        learner_client.get(ITEMS, {"q": "wort", "box": "new"}, headers={"HX-Request": "true"})


def test_everything_matching_reaches_past_the_page_and_no_further(learner_client, learner):
    make_deck(learner, numbered_words(60) | {"Hund": "dog"})
    assert len(shown(learner_client, q="wort", page=2)) == 10
    assert (
        act(learner_client, f"{ITEMS}?q=wort", "delete", everything="on")
        == "Moved 60 items to the bin."
    )
    assert shown(learner_client) == ["Hund"]


@pytest.mark.parametrize("query", ["box=11", "deck=gone", f"q={'x' * 201}", "q=%00"])
def test_unreadable_filter_matches_nothing(learner_client, deck, query):
    assert (
        act(learner_client, f"{ITEMS}?{query}", "delete", everything="on")
        == "Moved 0 items to the bin."
    )


@pytest.mark.parametrize(
    ("action", "message", "box", "fronts"),
    [
        ("suspend", "Suspended 2 cards.", "suspended", ["Hund", "Vogel", "Maus"]),
        ("resume", "Resumed 1 card.", "new", ["Maus", "Äpfel"]),
        ("revive", "Brought back 1 card.", "5", ["Vogel"]),
        ("reset", "Reset 2 cards.", "new", ["Hund", "Vogel", "Äpfel"]),
    ],
)
def test_card_actions(learner_client, deck, action, message, box, fronts):
    assert act(learner_client, url_of(deck), action, "Hund", "Vogel", "Maus") == message
    assert shown(learner_client, url_of(deck), box=box) == fronts


def test_moving_sharing_and_removing_keep_history(learner_client, learner, deck):
    pets, url = make_deck(learner, {}, name="Pets"), url_of(deck)
    assert act(learner_client, url, "move", "Hund", target=pets.uuid) == "Moved 1 item to Pets."
    assert act(learner_client, url, "share", "Katze", target=pets.uuid) == "Added 1 item to Pets."
    assert shown(learner_client, url, tag="pet") == ["Katze"]
    assert (
        act(learner_client, url, "remove", "Katze", "Maus")
        == "Moved 2 items from German to the bin."
    )
    assert shown(learner_client, url_of(pets)) == ["Hund", "Katze"]
    assert shown(learner_client, q="Maus") == []
    assert [card_of(learner, front).box for front in ("Hund", "Katze")] == [2, 1]


def test_tags_are_added_once_and_can_be_searched(learner_client, deck):
    assert act(learner_client, ITEMS, "tag", "Hund", "Vogel", tags="pet, Tier") == "Tagged 2 items."
    assert Item.objects.get(front="Hund").tags == "pet Tier"
    assert shown(learner_client, q="tier") == ["Vogel", "Hund"]
    act(learner_client, f"{ITEMS}?tag=pet", "untag", tags="pet", everything="on")
    assert shown(learner_client, q="pet") == ["Maus"]


def test_an_item_with_no_room_for_a_tag_is_reported(learner_client, deck):
    Item.objects.filter(front="Hund").update(tags=" ".join(map(str, range(100))))
    said = act(learner_client, ITEMS, "tag", "Hund", "Vogel", tags="pet")
    assert said == "Tagged 1 item. Left 1 item that would have over 100 tags."


def test_incomplete_action_says_what_is_missing_and_keeps_the_ticks(learner_client, deck):
    assert "Tick at least one item." in act(learner_client, ITEMS, "delete")
    assert "Type a tag." in act(learner_client, ITEMS, "tag", "Hund")
    assert "Select a valid choice." in act(learner_client, ITEMS, "remove", "Hund")
    assert "Select a valid choice." in act(learner_client, ITEMS, "delete", ticked="x")
    page = act(learner_client, ITEMS, "move", "Hund")
    assert "Choose a deck." in page
    assert page.count("checked>") == 1
