"""A parent is shared with all beneath it, and its copies follow."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from apps.classes.copies import parts
from apps.classes.operations import reset_link, share_deck
from apps.content.drafts import ItemDraft
from apps.content.models import DeckItem
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.decks import save_deck
from apps.memory.operations.items import add_items, move_items
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from tests.factories import card_of, make_deck, review
from tests.worker import run_jobs

COPIED = {
    "German": [],
    "German::Nouns": ["Hund", "gehen"],
    "German::Verbs": [],
    "German::Verbs::Strong": ["gehen", "sein"],
}


def contents(owner):
    found = {deck.name: [] for deck in owner.decks.all()}
    entries = DeckItem.objects.filter(deck__owner=owner)
    for name, front in entries.values_list("deck__name", "item__front"):
        found[name].append(front)
    return {name: sorted(fronts) for name, fronts in found.items()}


def rename(deck, name):
    deck.name = name
    save_deck(deck=deck)


@pytest.fixture
def theirs(other_learner, now):
    """Gives the owner's deck of a name beneath German."""
    for name, words, fields in (
        ("Nouns", {"Hund": "dog", "gehen": "go"}, {"paused": True, "new_per_day": 3}),
        ("Verbs::Strong", {"sein": "be", "gehen": "go"}, {"asks": "both", "ask_by": "typed"}),
    ):
        make_deck(other_learner, words, f"Secret::German::{name}", **fields)
    make_deck(other_learner, {"Diary": "entry"}, "Secret::Other")
    other_learner.items.update(hooks="My own hook")
    share_deck(deck=other_learner.decks.get(name="Secret::German"), public=True)
    return lambda name="": other_learner.decks.get(name=f"Secret::German::{name}".rstrip(":"))


@pytest.fixture(params=["at once", "as a job"])
def update(request, learner, learner_client, theirs, monkeypatch):
    """Copies the tree, and gives a function that takes its updates and says what they were."""
    if request.param == "as a job":
        monkeypatch.setattr(parts, "MAX_ITEMS_AT_ONCE", -1)
        monkeypatch.setattr(parts, "ITEMS_PER_PART", 1)
    learner_client.post(reverse("classes:copy", args=[theirs().shares.get().token]))
    run_jobs()
    url = reverse("classes:updates", args=[learner.decks.get(copy__isnull=False).uuid])

    def update(**fields):
        page = learner_client.get(url).context
        learner_client.post(url, {"version": page["version"], **fields})
        run_jobs()
        assert learner_client.get(url).context["groups"] == []
        call_command("verify")
        return {each.heading: [item.front for item in each.examples] for each in page["groups"]}

    return update


def test_a_reader_sees_all_beneath_it_and_nothing_above(client, theirs):
    page = client.get(theirs().shares.get().get_absolute_url()).text
    assert all(each in page for each in ("3 cards", "Verbs › Strong", "sein"))
    assert not any(each in page for each in ("Secret", "Diary", "My own hook"))


def test_a_deck_shared_alone_stays_so(client, theirs):
    share_deck(deck=theirs(), public=True, alone=True)
    reset_link(deck=theirs())
    page = client.get(theirs().shares.get().get_absolute_url()).text
    assert "0 cards" in page
    assert "Nouns" not in page


def test_the_owner_is_told_that_a_deck_moved_inside_is_shared(client, other_learner, theirs):
    client.force_login(other_learner)
    url = reverse("library:move_deck", args=[other_learner.decks.get(name="Secret::Other").uuid])
    page = client.post(url, {"parent": theirs("Verbs").uuid}, follow=True).text
    assert "You share Secret::German, so others can read this deck too." in page


def test_the_copy_has_the_tree_and_none_of_its_owners_choices(learner, update):
    assert contents(learner) == COPIED
    assert learner.decks.get(name="German::Verbs::Strong").ask_by == "typed"
    assert set(learner.decks.values_list("paused", "new_per_day")) == {(False, None)}
    assert set(learner.items.values_list("hooks", flat=True)) == {""}
    assert learner.cards.exclude(review_deck=None).count() == 5
    assert update() == {}


def test_a_copy_does_not_join_a_tree_of_the_same_name(learner, learner_client, theirs):
    for name in ("German::Nouns", "German (copy)"):
        make_deck(learner, {}, name)
    learner_client.post(reverse("classes:copy", args=[theirs().shares.get().token]))
    found = contents(learner)
    assert (found["German::Nouns"], found["German (copy 2)::Nouns"]) == ([], ["Hund", "gehen"])


def test_updates_follow_new_moved_and_removed_decks(learner, other_learner, theirs, update, now):
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    animals = make_deck(other_learner, {"Katze": "cat"}, "Secret::German::Words::Animals")
    hund = other_learner.items.filter(front="Hund")
    move_items(items=hund, source=None, target=animals, now=now)
    rename(theirs("Verbs::Strong"), "Secret::German::Words::Irregular")
    delete_deck(deck=theirs("Verbs"), now=now)
    assert update() == {
        "Added": ["Katze"],
        "Moved": ["Hund"],
        "New decks": ["Words", "Words › Animals"],
        "Renamed or moved decks": ["German::Verbs::Strong"],
        "Removed decks": ["German::Verbs"],
    }
    assert contents(learner) == {
        "German": [],
        "German::Nouns": ["gehen"],
        "German::Words": [],
        "German::Words::Animals": ["Hund", "Katze"],
        "German::Words::Irregular": ["gehen", "sein"],
    }
    card = card_of(learner, "Hund")
    assert (card.reviews, card.review_deck.name) == (1, "German::Words::Animals")


def test_a_removed_deck_can_be_had_back_with_its_items(learner, theirs, update, now):
    delete_deck(deck=theirs("Verbs"), now=now)
    assert update()["Removed"] == ["sein"]
    assert list(contents(learner)) == ["German", "German::Nouns"]
    restore(entry=learner.bin_entries.get(kind="items"), now=now)
    assert contents(learner)["German::Verbs::Strong"] == ["sein"]


def test_what_the_learner_renamed_or_deleted_stays_so(learner, other_learner, theirs, update, now):
    rename(learner.decks.get(name="German::Nouns"), "Mine")
    deleted = delete_deck(deck=learner.decks.get(name="German::Verbs"), now=now)
    rename(theirs("Nouns"), "Secret::German::Things")
    add_items(deck=theirs("Things"), drafts=[ItemDraft("Haus", "house")], now=now)
    make_deck(other_learner, {"machen": "make"}, "Secret::German::Verbs::Weak")
    assert update() == {"Added": ["Haus"]}
    assert contents(learner) == {"German": [], "Mine": ["Haus", "Hund", "gehen"]}
    restore(entry=deleted, now=now)
    assert update() == {"Added": ["machen"], "New decks": ["Verbs › Weak"]}
