"""A parent leaves in every format with all beneath it."""

import csv
import json

import pytest
from django.core.management import CommandError, call_command

from apps.content.models import DeckItem
from apps.memory.operations.policies import set_deck_policy
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, review


@pytest.fixture
def export(learner, now, tmp_path):
    make_deck(learner, {"Hund": "dog", "gehen": "go"}, "German::Nouns")
    verbs = make_deck(learner, {"sein": "be", "gehen": "go"}, "German::Verbs::Strong", asks="both")
    set_deck_policy(deck=verbs, scheduler="fsrs", now=now)
    make_deck(learner, {"Goethe": "poet"}, "Poets::Nouns")
    review(card_of(learner, "sein", "reverse"), Rating.GOOD, now - days(1))

    def export(format, deck="German"):
        file = tmp_path / f"deck.{format}"
        call_command("export", user=learner.email, deck=deck, format=format, output=file)
        return file

    return export


def entries(owner):
    rows = DeckItem.objects.filter(deck__owner=owner, deck__name__startswith="German")
    return sorted(rows.values_list("deck__name", "item__front"))


def test_csv_has_each_item_once_with_its_decks(export):
    with export("csv").open(newline="") as file:
        assert [(row["front"], row["deck"]) for row in csv.DictReader(file)] == [
            ("Hund", "German::Nouns"),
            ("gehen", "German::Nouns\nGerman::Verbs::Strong"),
            ("sein", "German::Verbs::Strong"),
        ]


def test_csv_comes_back_as_one_list(export, other_learner):
    call_command("import", export("csv"), user=other_learner.email)
    assert sorted(other_learner.items.values_list("front", "back")) == [
        *(("Hund", "dog"), ("gehen", "go"), ("sein", "be"))
    ]


def test_json_brings_the_tree_back_with_settings_and_progress(export, learner, other_learner):
    file = export("json")
    assert [each["decks"] for each in json.loads(file.read_text())["entries"]] == [
        *(["Nouns"], ["Nouns", "Verbs::Strong"], ["Verbs::Strong"])
    ]
    for _ in range(2):
        call_command("import", file, user=other_learner.email)
        assert entries(other_learner) == entries(learner)
    verbs = other_learner.decks.get(name="German::Verbs::Strong")
    assert (verbs.asks, policy_of(verbs).scheduler_name) == ("both", "fsrs")
    ours, theirs = (card_of(each, "sein", "reverse") for each in (learner, other_learner))
    assert (theirs.due_day, other_learner.items.count()) == (ours.due_day, 3)
    call_command("verify")


def test_a_package_brings_the_tree_back(export, other_learner):
    call_command("import", export("apkg"), user=other_learner.email)
    assert other_learner.items.count() == 3
    assert sorted(other_learner.decks.values_list("name", flat=True)) == [
        *("German", "German::Nouns", "German::Verbs", "German::Verbs::Strong")
    ]


def test_the_end_of_a_name_will_do_if_one_deck_has_it(export):
    assert json.loads(export("json", "strong").read_text())["name"] == "German::Verbs::Strong"
    with pytest.raises(CommandError, match="such as “German::Nouns” or “Poets::Nouns”"):
        export("json", "Nouns")
