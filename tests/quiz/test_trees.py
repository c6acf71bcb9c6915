"""The chat with decks inside decks."""

import pytest
from django.core.management import call_command

from tests.factories import card_of, make_deck


@pytest.fixture(autouse=True)
def decks(learner, now):
    make_deck(learner, {"Hund": "dog", "gehen": "go"}, "German::2 Nouns")
    make_deck(learner, {"sein": "be", "gehen": "go"}, "German::10 Verbs")
    make_deck(learner, {"chien": "dog"}, "French::2 Nouns")


def test_a_set_is_found_by_its_full_name_or_by_the_end_of_it(say):
    assert "“German::2 Nouns” is the active deck" in say("study set german :: 2 nouns")
    assert "“German::10 Verbs” is the active deck" in say("study set 10 verbs")
    assert say("study set 2 Nouns").splitlines() == [
        "Several decks have that name. Say which:",
        "study set French::2 Nouns",
        "study set German::2 Nouns",
    ]
    assert "• German: de → en, 3 cards" in say("study list")


def test_a_parent_is_quizzed_with_all_beneath_it(say, learner):
    assert "dog" in say("study set German", "study quiz reverse")
    assert "go" in say("Hund")
    assert "be" in say("gehen")
    say("sein")
    card = card_of(learner, "sein", "reverse")
    assert (card.reviews, card.policy.deck.name) == (1, "German::10 Verbs")
    call_command("verify")
