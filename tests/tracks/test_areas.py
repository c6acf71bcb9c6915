import pytest
from django.urls import reverse

from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from apps.tracks.operations.areas import attach_deck
from tests.factories import card_of, make_deck, numbered_words, review
from tests.tracks.factories import make_area, make_track

HTMX = {"HX-Request": "true"}


@pytest.fixture
def track(learner, now):
    return make_track(learner)


def url(name, row):
    return reverse(f"tracks:{name}", args=[row.uuid])


def words_in(area):
    return sorted(area.deck.items.values_list("front", flat=True))


def act(client, area, action, front, target=None):
    fields = {"action": action, "words": area.deck.items.get(front=front).uuid}
    return client.post(url("word_action", area), fields | {"target": target.uuid if target else ""})


def test_with_no_model_an_area_is_made_by_hand(learner_client, track):
    page = learner_client.get(url("vocabulary", track))
    assert "Suggesting words needs an AI model" in page.text
    learner_client.post(url("vocabulary", track), {"description": "Café", "tags": "food, city"})
    area = track.areas.get()

    word = {"word": "το γάλα", "meaning": "milk"}
    notes = [learner_client.post(url("add_word", area), word).context["note"] for _ in range(2)]

    assert notes == ["Added “το γάλα”.", "“το γάλα” is here already."]
    assert area.deck.items.get().tags == "food city"
    assert track.owner.cards.count() == 2


def test_a_word_with_no_meaning_is_refused_and_stays_typed(learner_client, track):
    area = make_area(track, {})
    page = learner_client.post(url("add_word", area), {"word": "το γάλα"}, headers=HTMX)
    assert 'value="το γάλα"' in page.text
    assert words_in(area) == []


def test_a_starter_is_added_once(learner_client, track):
    for _ in range(2):
        learner_client.post(url("add_starter", track), {"starter": "food"})
    assert len(words_in(track.areas.get())) == 15


def test_a_word_is_one_item_wherever_a_meaning_agrees(learner, track):
    make_area(track, {"το πλοίο": "ship, ferry", "η γλώσσα": "language"})
    make_area(track, {"το πλοίο": "Ferry", "η γλώσσα": "tongue"})
    assert sorted(learner.items.values_list("back", flat=True)) == [
        "language",
        "ship, ferry",
        "tongue",
    ]


def test_a_word_keeps_its_history_until_it_is_in_no_area(learner_client, learner, track, now):
    first, second, third = make_area(track, {"ναι": "yes"}), *(make_area(track, {}) for _ in "ab")
    review(card_of(learner, "ναι"), Rating.GOOD, now)

    act(learner_client, first, "move", "ναι", second)
    act(learner_client, second, "share", "ναι", third)
    assert [words_in(area) for area in (first, second, third)] == [[], ["ναι"], ["ναι"]]

    act(learner_client, second, "delete", "ναι")
    [row] = learner_client.get(url("area", third)).context["words"]
    assert (row.record.figures.percent_right, row.record.next_due) == (100, "in 4 days")

    act(learner_client, third, "delete", "ναι")
    assert not learner.items.exists()


def test_words_cannot_go_to_another_learners_area(learner_client, other_learner, track):
    mine, theirs = make_area(track, {"ναι": "yes"}), make_area(make_track(other_learner), {})
    act(learner_client, mine, "move", "ναι", theirs)
    assert (words_in(mine), words_in(theirs)) == (["ναι"], [])


def test_an_attached_deck_keeps_its_scheduler_and_outlives_detaching(
    learner_client, learner, track
):
    deck = make_deck(learner, {"ναι": "yes"}, name="Imported", front_language="el")
    make_deck(learner, name="German")
    offered = learner_client.get(url("vocabulary", track)).context["attach_form"].decks
    assert list(offered) == [deck]

    learner_client.post(url("attach", track), {"deck": deck.uuid})
    learner_client.post(url("remove_area", track.areas.get()))

    assert not track.areas.exists()
    assert (deck.items.count(), policy_of(deck).scheduler_name) == (1, "leitner")


def test_a_word_joins_a_deck_the_way_round_that_the_deck_has_them(learner_client, learner, track):
    deck = make_deck(learner, {}, front_language="en", back_language="el")
    area = attach_deck(track=track, deck=deck)
    page = learner_client.post(url("add_word", area), {"word": "ναι", "meaning": "yes"})
    assert words_in(area) == ["yes"]
    assert page.context["words"][0].word == "ναι"


def test_a_large_area_comes_a_page_at_a_time(learner_client, track, django_assert_max_num_queries):
    area = make_area(track, numbered_words(120))
    with django_assert_max_num_queries(9):
        page = learner_client.get(url("area", area), {"page": 2}, headers=HTMX)
    assert [row.word for row in page.context["words"][::49]] == ["Wort 51", "Wort 100"]
    assert f'href="{url("area", area)}?page=3"' in page.text
