import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.content.models import Deck
from apps.library.starters import starters
from apps.memory.operations.decks import save_deck
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, review

SETTINGS = {"name": "German", "asks": "forward", "ask_by": "flashcard"}


def save_settings(client, deck, **fields):
    return client.post(reverse("library:deck_settings", args=[deck.uuid]), SETTINGS | fields)


def tiles(client):
    found = client.get(reverse("library:index")).context["tree"].in_use
    return [(tile.deck.name, tile.items, tile.due) for tile in found]


def test_tiles_count_items_and_the_due_cards_a_deck_asks(learner_client, learner, now):
    deck = make_deck(learner, asks="both")
    make_deck(learner, {}, name="Empty")
    make_deck(learner, {"Tyger": "burning"}, name="Poem", kind="lesson")
    for variant in ("forward", "reverse"):
        review(card_of(learner, "Hund", variant), Rating.GOOD, now - days(3))
    assert tiles(learner_client) == [("Empty", 0, 0), ("German", 3, 2)]

    deck.asks = "forward"
    save_deck(deck=deck)
    assert tiles(learner_client) == [("Empty", 0, 0), ("German", 3, 1)]


def test_more_decks_take_the_index_no_more_queries(learner_client, learner):
    counts = []
    for names in ("AB", "CDEFGH"):
        for name in names:
            make_deck(learner, name=f"{name}::Inside")
        with CaptureQueriesContext(connection) as queries:
            learner_client.get(reverse("library:index"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("slug", starters())
def test_starter_added_twice_is_one_deck_of_twenty(learner_client, slug):
    assert f'value="{slug}"' in learner_client.get(reverse("library:index")).text
    for _ in range(2):
        learner_client.post(reverse("library:add_starter"), {"starter": slug})
    assert [count for _, count, _ in tiles(learner_client)] == [20]


def test_new_deck_leads_to_adding_items(learner_client, learner):
    fields = {"name": " Türkçe ", "front_language": "tr", "back_language": "en", "asks": "both"}
    response = learner_client.post(reverse("library:new_deck"), fields)
    deck = learner.decks.get()
    assert (deck.name, deck.front_language, deck.asks) == ("Türkçe", "tr", "both")
    assert response.url == reverse("library:add", args=[deck.uuid])


def test_name_is_unique_in_any_letter_case(learner_client, learner, other_learner):
    make_deck(learner, name="Übung")
    make_deck(other_learner, name="Theirs")
    deck = make_deck(learner)
    created = learner_client.post(reverse("library:new_deck"), SETTINGS | {"name": "übung"})
    assert "You already have a deck called “Übung”." in created.text
    assert "You already have a deck" in save_settings(learner_client, deck, name="ÜBUNG").text
    assert save_settings(learner_client, deck, name="GERMAN").status_code == 302
    assert save_settings(learner_client, deck, name="Theirs").status_code == 302


def test_settings_reach_the_deck_and_its_cards(learner_client, learner):
    deck = make_deck(learner)
    fields = {"asks": "both", "ask_by": "typed", "strict_typos": "on", "new_per_day": 0}
    save_settings(learner_client, deck, paused="on", **fields)
    deck.refresh_from_db()
    assert (deck.ask_by, deck.strict_typos, deck.strict_accents) == ("typed", True, False)
    assert deck.new_per_day == 0
    assert list(learner.cards.values_list("review_deck", flat=True)) == [None] * 6


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"new_per_day": -1}, {"new_per_day": 10_000}, {"front_language": "?"}]
)
def test_bad_settings_are_refused(learner_client, learner, bad):
    response = save_settings(learner_client, make_deck(learner), **bad)
    assert list(response.context["form"].errors) == list(bad)


def test_deleting_says_what_is_lost_and_keeps_shared_items(learner_client, learner):
    deck = make_deck(learner)
    make_deck(learner, {"Hund": "dog"}, name="Pets")
    url = reverse("library:delete_deck", args=[deck.uuid])
    context = learner_client.get(url).context
    assert (context["lost"], context["kept"], Deck.objects.count()) == (2, 1, 2)
    learner_client.post(url)
    assert tiles(learner_client) == [("Pets", 1, 0)]
    assert learner.items.get().front == "Hund"


@pytest.mark.parametrize("route", ["deck", "add", "deck_settings", "delete_deck", "scheduler"])
def test_only_ones_own_word_decks_are_found(learner_client, learner, other_learner, route):
    def url(deck):
        return reverse(f"library:{route}", args=[deck.uuid])

    assert learner_client.get(url(make_deck(learner))).status_code == 200
    lessons = [] if route == "deck" else [make_deck(learner, kind="lesson")]  # It redirects.
    for deck in (make_deck(other_learner), *lessons):
        assert learner_client.get(url(deck)).status_code == 404
        assert learner_client.post(url(deck), SETTINGS).status_code == 404
