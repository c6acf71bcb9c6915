import random
from itertools import groupby
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.library.browsing import listing, paging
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


@pytest.fixture(params=["small", "large"])
def either_size(request, monkeypatch):
    """A large deck is read in other ways, which must give the same."""
    if request.param == "large":
        monkeypatch.setattr(listing, "MAX_READ_WHOLE", 1)
        monkeypatch.setattr(paging, "MAX_READ_WHOLE", 1)


def url_of(deck):
    return reverse("library:deck", args=[deck.uuid])


def shown(client, url=ITEMS, **filters):
    return [row.item.front for row in client.get(url, filters).context["rows"]]


def act(client, url, action, *fronts, **fields):
    ticked = list(Item.objects.filter(front__in=fronts).values_list("uuid", flat=True))
    response = client.post(url, {"action": action, "ticked": ticked} | fields, follow=True)
    return " ".join(map(str, response.context["messages"])) or response.text


@pytest.mark.parametrize(
    ("controls", "query", "fronts"),
    [
        ({}, "", ["Hund", "Katze", "Vogel", "Maus", "Äpfel"]),
        ({"q": "APFEL"}, "APFEL", ["Äpfel"]),
        ({"box": "new"}, "is:new", ["Maus", "Äpfel"]),
        ({"box": "1"}, "prop:box=1", ["Katze"]),
        ({"box": "5+"}, "prop:box>=5", []),
        ({"box": "mastered"}, "is:mastered", ["Vogel"]),
        ({"box": "-suspended", "q": "tag:*pet"}, "tag:*pet -is:suspended", ["Hund", "Katze"]),
        ({"due": "on"}, "is:due", ["Hund"]),
        ({"recent": "rated:1:1"}, "rated:1:1", ["Katze"]),
        ({"tag": "pet", "q": "cat or bird"}, "(cat or bird) tag:pet", ["Katze"]),
        ({"tag": "", "q": "tag:pet cat", "was": "tag:pet cat"}, "cat", ["Katze"]),
        ({"tag": "pet", "q": "tag:carpet", "was": "tag:pet"}, "tag:carpet", ["Maus"]),
    ],
)
def test_controls_write_the_search(learner_client, deck, controls, query, fronts):
    fields = {"was": ""} | controls
    page = learner_client.get(url_of(deck), fields, follow=True)
    assert page.wsgi_request.GET.dict() == ({"q": query} if query else {})
    assert [row.item.front for row in page.context["rows"]] == fronts
    live = learner_client.get(ITEMS, fields, headers={"HX-Request": "true"})
    assert live["HX-Replace-Url"] == (f"{ITEMS}?{urlencode({'q': query})}" if query else ITEMS)
    assert [row.item.front for row in live.context["rows"]] == fronts[::-1]


def test_controls_are_set_from_the_search(learner_client, deck):
    page = learner_client.get(ITEMS, {"q": "deck:German tag:gone -is:suspended is:due added:3"})
    assert [menu.options[menu.value] for menu in page.context["menus"]] == [
        *("German", "gone", "Not suspended", "Any flag", "added:3")
    ]
    assert 'name="due" checked' in page.text


@pytest.mark.parametrize(
    ("order", "fronts"),
    [
        ("due", "Hund Katze Vogel Maus Äpfel"),
        ("-due", "Katze Hund Vogel Maus Äpfel"),
        ("interval", "Katze Hund Vogel Maus Äpfel"),
        ("-interval", "Vogel Hund Katze Maus Äpfel"),
        ("-misses", "Katze Äpfel Maus Vogel Hund"),
        ("misses", "Hund Vogel Maus Äpfel Katze"),
        ("added", "Maus Hund Katze Vogel Äpfel"),
        ("-added", "Äpfel Vogel Katze Hund Maus"),
        ("edited", "Hund Katze Maus Äpfel Vogel"),
        ("-edited", "Vogel Äpfel Maus Katze Hund"),
    ],
)
@pytest.mark.usefixtures("either_size")
def test_sorting(learner_client, learner, deck, now, order, fronts):
    Item.objects.filter(front="Maus").update(created_at=now - days(3))
    Item.objects.filter(front="Vogel").update(edited_at=now + days(1))
    make_deck(learner, numbered_words(30), "Other")
    learner.cards.filter(item__front__startswith="Wort").update(status="active", due_day=1, box=1)
    assert shown(learner_client, url_of(deck), sort=order) == fronts.split()
    assert shown(learner_client, url_of(deck), sort=order, q="-xyz") == fronts.split()


@pytest.mark.parametrize("order", ["due", "-due", "-interval", "-misses", "misses"])
@pytest.mark.usefixtures("either_size")
def test_pages_have_each_item_once_in_the_order_of_its_row(
    learner_client, learner, now, monkeypatch, order
):
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    make_deck(learner, numbered_words(8), asks="both")
    luck = random.Random(order)
    for card in luck.sample(list(learner.cards.all()), 8):
        review(card, luck.choice(list(Rating)), now - days(luck.randrange(1, 9)))
    pages = [learner_client.get(ITEMS, {"sort": order, "page": page}) for page in (1, 2, 3)]
    rows = [row for page in pages for row in page.context["rows"]]
    assert len({row.item for row in rows}) == len(rows) == 8
    figures = [getattr(row, order.lstrip("-")) for row in rows]
    assert len(list(groupby(figures))) == len(set(figures))


def test_the_tag_control_is_offered_a_decks_tags_and_those_above_them(
    learner_client, learner, deck
):
    make_deck(learner, [ItemDraft("Herz", "heart", tags=("body::chest",))], "Other")
    url = reverse("library:tag_choices")
    assert learner_client.get(url, {"deck": deck.uuid}).json() == {"tags": ["A1", "carpet", "pet"]}
    assert learner_client.get(url).json()["tags"][:3] == ["A1", "body", "body::chest"]


def test_a_row_has_the_figures_of_its_matching_cards(learner_client, learner, now):
    make_deck(learner, {"Hund": "dog"}, asks="both")
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    review(card_of(learner, "Hund", "reverse"), Rating.AGAIN, now - days(1))
    [row] = learner_client.get(ITEMS).context["rows"]
    assert (row.due, row.interval, row.misses, row.remarks) == (
        "Today",
        "1 d",
        "1",
        ["2 questions"],
    )
    [row] = learner_client.get(ITEMS, {"q": "-is:due"}).context["rows"]
    assert (row.due, row.interval, row.misses, row.remarks) == ("4 Mar", "2 d", "", [])
    assert act(learner_client, f"{ITEMS}?q=is:due", "suspend", "Hund") == "Suspended 1 question."
    assert card_of(learner, "Hund").status == "active"


@pytest.mark.usefixtures("either_size")
def test_a_parent_lists_and_changes_all_beneath_it(learner_client, learner):
    other = make_deck(learner, {"Katze": "cat"}, "Germanic")
    make_deck(learner, {"Hund": "dog", "Katze": "cat"}, "German::Nouns")
    make_deck(learner, {"gehen": "go", "Hund": "dog"}, "German::Verbs")
    url = url_of(learner.decks.get(name="German"))
    page = learner_client.get(url)
    assert [row.item.front for row in page.context["rows"]] == ["Katze", "Hund", "gehen"]
    assert (page.context["page"].paginator.count, page.context["progress"].cards) == (3, 3)
    assert (
        act(learner_client, url, "move", "Hund", target=other.uuid) == "Moved 1 card to Germanic."
    )
    assert act(learner_client, url, "remove", "Katze") == "Moved 1 card from German to the bin."
    assert shown(learner_client, url) == ["gehen"]
    assert shown(learner_client, url_of(other)) == ["Katze", "Hund"]


@pytest.mark.usefixtures("either_size")
def test_a_deck_opens_on_its_progress(learner_client, deck):
    progress = learner_client.get(url_of(deck)).context["progress"]
    assert (progress.cards, progress.due) == (5, 1)
    assert {part.name: shown(learner_client, q=part.query) for part in progress.parts} == {
        "mastered": ["Vogel"],
        "learning": ["Katze", "Hund"],
        "new": ["Äpfel"],
        "suspended": ["Maus"],
    }
    assert [part.cards for part in progress.parts] == [1, 2, 1, 1]


def test_only_ones_own_words_are_listed_or_changed(learner_client, learner, other_learner):
    theirs = make_deck(other_learner, {"geheim": "secret"})
    make_deck(learner, {"Tyger": "burning", "Hund": "dog"})
    learner.items.filter(front="Tyger").update(kind="tidbit")
    assert shown(learner_client) == ["Hund"]
    assert shown(learner_client, q="geheim") == []
    assert act(learner_client, ITEMS, "delete", "geheim", "Tyger") == "Moved 0 cards to the bin."
    assert "Select a valid choice" in act(learner_client, ITEMS, "move", "Hund", target=theirs.uuid)


def test_a_row_names_its_decks_in_alphabetical_order(learner_client, learner):
    for name in ("Zoo", "Animals"):
        make_deck(learner, {"Hund": "dog"}, name)
    [row] = learner_client.get(ITEMS).context["rows"]
    assert [holder.name for holder in row.decks] == ["Animals", "Zoo"]


def test_queries_do_not_grow_with_the_deck(learner_client, learner):
    def queries_for(deck):
        with CaptureQueriesContext(connection) as queries:
            learner_client.get(url_of(deck))
            learner_client.get(ITEMS, {"q": "wort is:new"}, headers={"HX-Request": "true"})
        return len(queries)

    few = queries_for(make_deck(learner, numbered_words(1), asks="both"))
    assert queries_for(make_deck(learner, numbered_words(120), "More", asks="both")) == few


def test_everything_matching_reaches_past_the_page_and_no_further(learner_client, learner):
    make_deck(learner, numbered_words(60) | {"Hund": "dog"})
    assert len(shown(learner_client, q="wort", page=2)) == 10
    assert (
        act(learner_client, f"{ITEMS}?q=wort", "delete", everything="on")
        == "Moved 60 cards to the bin."
    )
    assert shown(learner_client) == ["Hund"]


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("is:dew", "In “is:dew”, “is:” takes new"),
        ("(Hund", "The bracket at “(Hund” is never closed."),
        ("x" * 10_001, "A search can have up to 10,000 characters."),
        ("\0", "Null characters are not allowed."),
    ],
    ids=["value", "bracket", "length", "null"],
)
def test_a_mistake_is_pointed_at_and_matches_nothing(learner_client, deck, query, sentence):
    address = urlencode({"q": query})
    assert sentence in act(learner_client, f"{ITEMS}?{address}", "delete", everything="on")
    learner_client.post(f"/library/replace/?find=Hund&replacement=x&{address}")
    assert len(shown(learner_client)) == 5
    assert shown(learner_client, q="Hund") == ["Hund"]


@pytest.mark.parametrize(
    ("action", "message", "query", "fronts"),
    [
        ("suspend", "Suspended 2 questions.", "is:suspended", ["Hund", "Vogel", "Maus"]),
        ("resume", "Resumed 1 question.", "is:new -is:suspended", ["Maus", "Äpfel"]),
        ("revive", "Brought back 1 question.", "prop:box=5", ["Vogel"]),
        ("reset", "Reset 2 questions.", "is:new -is:suspended", ["Hund", "Vogel", "Äpfel"]),
    ],
)
def test_card_actions(learner_client, deck, action, message, query, fronts):
    assert act(learner_client, url_of(deck), action, "Hund", "Vogel", "Maus") == message
    assert shown(learner_client, url_of(deck), q=query) == fronts


def test_moving_sharing_and_removing_keep_history(learner_client, learner, deck):
    pets, url = make_deck(learner, {}, name="Pets"), url_of(deck)
    assert act(learner_client, url, "move", "Hund", target=pets.uuid) == "Moved 1 card to Pets."
    assert act(learner_client, url, "share", "Katze", target=pets.uuid) == "Added 1 card to Pets."
    assert shown(learner_client, url, q="tag:pet") == ["Katze"]
    assert (
        act(learner_client, url, "remove", "Katze", "Maus")
        == "Moved 2 cards from German to the bin."
    )
    assert shown(learner_client, url_of(pets)) == ["Hund", "Katze"]
    assert shown(learner_client, q="Maus") == []
    assert [card_of(learner, front).box for front in ("Hund", "Katze")] == [2, 1]


def test_tags_are_added_once_and_can_be_searched(learner_client, deck):
    assert act(learner_client, ITEMS, "tag", "Hund", "Vogel", tags="pet, Tier") == "Tagged 2 cards."
    assert Item.objects.get(front="Hund").tags == "pet Tier"
    assert shown(learner_client, q="tag:tier") == ["Vogel", "Hund"]
    act(learner_client, f"{ITEMS}?q=tag:pet", "untag", tags="pet", everything="on")
    assert shown(learner_client, q="tag:*pet") == ["Maus"]


def test_an_item_with_no_room_for_a_tag_is_reported(learner_client, deck):
    Item.objects.filter(front="Hund").update(tags=" ".join(map(str, range(100))))
    said = act(learner_client, ITEMS, "tag", "Hund", "Vogel", tags="pet")
    assert said == "Tagged 1 card. Left 1 card that would have over 100 tags."


def test_incomplete_action_says_what_is_missing_and_keeps_the_ticks(learner_client, deck):
    assert "Tick at least one card." in act(learner_client, ITEMS, "delete")
    assert "Type a tag." in act(learner_client, ITEMS, "tag", "Hund")
    assert "Select a valid choice." in act(learner_client, ITEMS, "remove", "Hund")
    assert "Select a valid choice." in act(learner_client, ITEMS, "delete", ticked="x")
    page = act(learner_client, ITEMS, "move", "Hund")
    assert "Choose a deck." in page
    assert page.count("checked>") == 1
