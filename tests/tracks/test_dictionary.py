"""What a track does with its pack and no model."""

import pytest
from django.urls import reverse

from apps.tracks.knowledge import entry_key, knowledge_of
from apps.tracks.letters import own_letters
from apps.tracks.operations.proposals import accept_proposal, propose_area, suggest_words
from tests.drills.course import add_italian
from tests.tracks.factories import make_area, make_track


@pytest.fixture
def track(learner, now, tmp_path):
    add_italian(tmp_path)
    return make_track(learner, language="it")


def test_any_language_can_be_a_track(learner_client, learner):
    fields = {"language": "sw", "level": "beginner"}
    learner_client.post(reverse("tracks:new"), fields)
    page = learner_client.get(reverse("tracks:grammar", args=[learner.tracks.get().uuid]))
    assert "No grammar checklist for Swahili" in page.text


def test_a_description_gets_words_from_the_dictionary(track, learner, now):
    proposal = propose_area(track=track, description="Eating with the dogs", now=now)
    suggest_words(proposal=proposal, now=now)
    area = accept_proposal(proposal=proposal, now=now)
    items = area.deck.items.order_by("id")
    assert [(each.front, each.back) for each in items] == [("mangiare", "to eat"), ("cane", "dog")]
    assert (items[0].notes.startswith("From Small"), learner.runs.count()) == (True, 0)


@pytest.mark.parametrize(
    ("fields", "added"),
    [
        ({"word": "gatti"}, [("gatto", "cat")]),
        ({"word": "il cane"}, [("il cane", "dog")]),
        ({"word": "cane", "meaning": "hound"}, [("cane", "hound")]),
        ({"word": "zzz"}, []),
    ],
)
def test_a_word_added_by_hand_gets_its_meaning(track, learner_client, fields, added):
    area = make_area(track, {})
    page = learner_client.post(reverse("tracks:add_word", args=[area.uuid]), fields)
    assert list(area.deck.items.values_list("front", "back")) == added
    assert ("The dictionary lacks this word" in page.text) == (not added)


def test_any_word_can_be_called_known_and_taken_back(track, learner, learner_client):
    address = reverse("tracks:assume", args=[track.uuid])
    assert "You know this" in learner_client.post(address, {"word": "casa", "reason": "said"}).text
    assert knowledge_of(learner, "it").counts["known"] == 1
    assert "I know this" in learner_client.post(address, {"word": "casa"}).text
    assert knowledge_of(learner, "it").counts["known"] == 0


def test_so_can_the_ticked_words_of_an_area(track, learner, learner_client):
    area = make_area(track, {"il cane": "dog"})
    fields = {"action": "know", "words": area.deck.items.get().uuid}
    learner_client.post(reverse("tracks:word_action", args=[area.uuid]), fields)
    assert knowledge_of(learner, "it").of("cane") == "said"
    assert {card.status for card in learner.cards.all()} == {"suspended"}


@pytest.mark.parametrize(
    ("entry", "language", "key"),
    [
        ("El perro", "es", "perro"),
        ("el", "es", "el"),
        ("l’eau", "fr", "eau"),
        ("das Essen, -", "de", "Essen"),
        ("por favor", "es", "por favor"),
        ("¿dónde?", "es", "dónde"),
    ],
)
def test_a_cards_side_stands_for_a_lemma(entry, language, key):
    assert entry_key(entry, language) == key


def test_keys_are_offered_for_a_languages_own_letters(track):
    assert [own_letters(each) for each in ("it", "de", "ja", "sw")] == ["è", "ßäöü", "", ""]
