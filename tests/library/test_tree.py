"""The tree in the Library and on Today, and what can be done to a parent."""

import random

import pytest
from django.core.management import call_command
from django.urls import reverse
from lxml import html

from apps.content import tree
from apps.content.models import Deck
from apps.leitner.chosen.queries import counts_of
from apps.leitner.deck_counts import deck_counts, percent_learnt
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.operations import binning
from apps.memory.operations.decks import create_deck, save_deck
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from apps.practice.card_sets import CardSet
from tests.factories import card_of, days, make_deck, review
from tests.worker import run_jobs

SETTINGS = {"asks": "forward", "ask_by": "flashcard"}
GERMAN = ["German", "German::Nouns", "German::Verbs", "German::Verbs::Strong"]


def deck(name):
    return Deck.objects.get(name=name)


def names():
    return sorted(Deck.objects.values_list("name", flat=True))


def text(element):
    return " ".join(element.text_content().split())


def rows(client, **query):
    page = html.fromstring(client.get(reverse("library:index"), query).text)
    return [text(row).removesuffix(" Study") for row in page.find_class("branch")]


@pytest.fixture
def post(learner_client):
    def post(route, deck_name, **fields):
        address = reverse(f"library:{route}", args=[deck(deck_name).uuid])
        return learner_client.post(address, fields, follow=True).text

    return post


@pytest.fixture
def german(learner, now):
    make_deck(learner, {"Hund": "dog", "gehen": "go"}, "German::Nouns")
    make_deck(learner, {"gehen": "go", "sein": "be"}, "German::Verbs::Strong")
    review(card_of(learner, "gehen"), Rating.GOOD, now - days(5))


def test_counts_are_summed_and_an_item_in_two_children_counts_once(learner_client, german):
    assert rows(learner_client) == [
        "German 1 due 2 new 3 cards",
        "Nouns 1 due 1 new 2 cards",
        "Verbs 1 due 1 new 2 cards",
        "Strong 1 due 1 new 2 cards",
    ]


def test_counts_are_what_studying_each_deck_finds(learner, now):
    rng = random.Random(5)
    for name in ("A", "A::B", "A::B::C", "A::B::D", "A::E", "F::G", "F::H"):
        words = {f"w{number}": "x" for number in rng.sample(range(16), 5)}
        make_deck(learner, words, name, asks=rng.choice(Deck.Asks.values))
    for card in rng.sample(list(Card.objects.order_by("id")), 12):
        review(card, Rating.GOOD, now - days(rng.choice([0, 9, 9])))
    buried = rng.sample(list(Card.objects.order_by("id").values_list("id", flat=True)), 4)
    Card.objects.filter(id__in=buried).update(buried_until=learner.study_day(now) + 1)
    for _ in range(8):
        counts = deck_counts(Workload(learner, now))
        for each in Deck.objects.filter(paused=False, archived=False):
            found, shown = counts_of(CardSet(learner, each), now), counts[each.pk]
            held = tree.entries_in_tree(each).filter(deck__archived=False).values("item")
            assert (shown.due, shown.new) == (found.due, found.new), each
            assert shown.items == held.distinct().count(), each
        changed, field = deck(rng.choice(names()[1:])), rng.choice(["paused", "archived"])
        setattr(changed, field, not getattr(changed, field))
        save_deck(deck=changed)


def test_folding_is_remembered(learner_client, german, post):
    post("fold_deck", "German::Verbs", folded="yes")
    assert len(rows(learner_client)) == 3
    post("fold_deck", "German", folded="yes")
    assert len(rows(learner_client)) == 1
    post("fold_deck", "German", folded="no")
    assert len(rows(learner_client)) == 3


def test_a_large_library_starts_folded_and_can_be_searched(learner, learner_client, now):
    for number in range(20):
        create_deck(owner=learner, name=f"Year {number}::Übung", now=now)
    assert rows(learner_client)[:3] == ["Year 0 0 cards", "Year 1 0 cards", "Year 2 0 cards"]
    assert rows(learner_client, find="ubung 19") == ["Year 19::Übung 0 cards"]
    today = html.fromstring(learner_client.get("/").text)
    assert len(today.find_class("start-tile")) == 12
    assert "All 40 decks" in text(today)


def test_today_shows_a_parent_with_what_its_limit_lets_in(learner_client, german, post):
    post("deck_settings", "German", name="German", reviews_per_day=0, **SETTINGS)
    [tile] = html.fromstring(learner_client.get("/").text).find_class("start-tile")
    assert (
        text(tile)
        == "German 8% of the way 3 cards 1 due, 0 today Nouns 1 due Verbs 1 due Practise Cram"
    )


def test_a_tile_fills_a_quarter_for_each_box_and_leaves_out_what_is_suspended(learner, now):
    words = make_deck(learner, {"Hund": "dog", "Katze": "cat"})
    shown = [percent_learnt(Workload(learner, now))[words.pk]]
    for day in (0, 2, 6, 14, 30):
        review(card_of(learner, "Hund"), Rating.GOOD, now + days(day))
        shown.append(percent_learnt(Workload(learner, now))[words.pk])
    assert shown == [0, 12, 25, 37, 50, 50]
    Card.objects.filter(item__front="Katze").update(status=Card.Status.SUSPENDED)
    assert percent_learnt(Workload(learner, now)) == {words.pk: 100}


def test_renaming_and_moving_take_all_beneath(german, post):
    post("deck_settings", "German", name="Languages :: Deutsch", **SETTINGS)
    post("move_deck", "Languages::Deutsch::Verbs", parent=deck("Languages").uuid)
    post("move_deck", "Languages::Deutsch", parent="")
    assert names() == [
        *("Deutsch", "Deutsch::Nouns", "Languages", "Languages::Verbs", "Languages::Verbs::Strong")
    ]
    assert tree.items_in_tree(deck("Languages")).count() == 2
    call_command("verify")


@pytest.mark.parametrize(
    ("old", "new", "answer"),
    [
        ("German::Verbs", "german::NOUNS", "You already have a deck called “German::Nouns”."),
        ("German::Verbs", "German::", "You already have a deck called “German”."),
        ("German", "german::Verbs::All", "“German” cannot go inside itself"),
        ("German", "x" * 190, "“Strong”, inside it, would have 205 characters"),
        ("German", "::".join("x" * 19), "Decks can go 20 deep at most."),
        ("German", ":: ::", "Give the deck a name."),
    ],
)
def test_a_name_that_cannot_be_had_is_explained(german, post, old, new, answer):
    assert answer in post("deck_settings", old, name=new, **SETTINGS)
    assert names() == GERMAN


def test_a_deck_cannot_be_moved_under_itself_or_onto_a_namesake(learner, german, post):
    assert "cannot go inside itself" in post("move_deck", "German", parent=deck(GERMAN[3]).uuid)
    make_deck(learner, {}, "Verbs")
    assert "You already have a deck called “Verbs”" in post("move_deck", "German::Verbs")
    assert names() == [*GERMAN, "Verbs"]


def test_a_deck_is_paused_while_it_is_inside_a_paused_one(learner, german, post):
    shelf = make_deck(learner, {}, "Shelf", paused=True)
    assert "It is paused for as long as" in post("move_deck", "German", parent=shelf.uuid)
    post("deck_settings", "Shelf::German::Nouns", name="Shelf::German::Nouns", **SETTINGS)
    assert not Card.objects.exclude(review_deck=None).exists()
    post("move_deck", "Shelf::German")
    assert not Card.objects.filter(review_deck=None).exists()


def test_an_archived_deck_leaves_the_day_and_comes_back(learner, learner_client, german, post, now):
    post("archive_deck", "German::Verbs")
    assert rows(learner_client) == ["German 1 due 1 new 2 cards", "Nouns 1 due 1 new 2 cards"]
    assert "is archived. Bring it back" in post(
        "deck_settings", "German::Nouns", name="German::Verbs::Nouns", **SETTINGS
    )
    post("archive_deck", "German")
    assert (rows(learner_client), Workload(learner, now).due) == ([], 0)
    assert learner_client.get("/").context["decks"].tiles == []
    assert "sein" in learner_client.get(reverse("library:items"), {"q": "be"}).text
    post("bring_back", "German::Verbs::Strong")
    assert (len(rows(learner_client)), Workload(learner, now).due) == (4, 1)
    assert card_of(learner, "gehen").reviews == 1


@pytest.mark.parametrize("at_once", [2000, 1])
def test_a_parent_goes_to_the_bin_and_returns_whole(
    learner, learner_client, german, post, now, monkeypatch, at_once
):
    monkeypatch.setattr(binning, "MAX_ITEMS_AT_ONCE", at_once)
    make_deck(learner, {"Hund": "dog"}, "Pets")
    asked = learner_client.get(reverse("library:delete_deck", args=[deck("German").uuid])).context
    assert (asked["lost"], asked["kept"], asked["beneath"]) == (2, 1, 3)
    before = rows(learner_client)
    post("delete_deck", "German")
    run_jobs()
    assert (names(), learner.items.count()) == (["Pets"], 1)
    restore(entry=learner.bin_entries.get(), now=now)
    assert rows(learner_client) == before
    call_command("verify")


def test_a_restored_tree_stays_together_beside_a_namesake(learner, german, now):
    entry = binning.delete_deck(deck=deck("German::Verbs"), now=now)
    make_deck(learner, {}, "German::verbs::Strong")
    assert restore(entry=entry, now=now) == [
        "You have another “German::Verbs” now, so this one is called “German::Verbs (restored)”."
    ]
    assert deck("German::Verbs (restored)::Strong").entries.count() == 2


def test_a_child_comes_back_to_its_parent_renamed_or_deleted(learner, german, post, now):
    nouns = binning.delete_deck(deck=deck("German::Nouns"), now=now)
    verbs = binning.delete_deck(deck=deck("German::Verbs"), now=now)
    post("deck_settings", "German", name="Deutsch", **SETTINGS)
    restore(entry=nouns, now=now)
    assert names() == ["Deutsch", "Deutsch::Nouns"]
    binning.delete_deck(deck=deck("Deutsch"), now=now)
    restore(entry=verbs, now=now)
    assert names() == ["Deutsch", "Deutsch::Verbs", "Deutsch::Verbs::Strong"]
