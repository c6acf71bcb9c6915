from datetime import date

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.content.drafts import ItemDraft
from apps.content.models import BinEntry, Deck, DeckItem, Item
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations import emptying
from apps.memory.operations.binning import delete_deck, remove_items
from apps.memory.operations.decks import save_deck
from apps.memory.operations.items import add_items, join_deck, move_items
from apps.memory.operations.policies import set_deck_policy, set_learner_options
from apps.memory.operations.restoring import restore
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, review
from tests.sessions import play, start_review
from tests.worker import run_jobs


@pytest.fixture
def german(learner, now):
    """`Hund` is in box 3."""
    deck = make_deck(learner, asks="both")
    for ago in (6, 4):
        review(card_of(learner, "Hund"), Rating.GOOD, now - days(ago))
    return deck


@pytest.fixture
def pets(learner, german):
    return make_deck(learner, {"Hund": "dog", "Maus": "mouse"}, name="Pets", scheduler="fsrs")


def library():
    """All that a learner could tell of their decks and cards."""
    cards = Card.objects.values_list("id", "review_deck", "policy__deck", "state", "due_day")
    places = DeckItem.objects.values_list("id", "deck", "item", "position")
    decks = Deck.objects.values_list("id", "name")
    return [list(rows.order_by("id")) for rows in (cards, places, decks, Item.objects.values("id"))]


def fronts(deck):
    return list(deck.items.order_by("entries__position").values_list("front", flat=True))


def words(learner, *fronts):
    return learner.items.filter(front__in=fronts)


@pytest.mark.parametrize("route", ["deck", "remove", "delete"])
def test_restoring_brings_back_everything(learner, german, pets, now, route):
    before = library()
    entry = {
        "deck": lambda: delete_deck(deck=german, now=now),
        "remove": lambda: remove_items(deck=german, items=words(learner, "Hund", "Katze"), now=now),
        "delete": lambda: delete(words(learner, "Hund", "Katze")),
    }[route]()
    assert not words(learner, "Katze").exists()
    assert list(all_differences()) == []
    assert restore(entry=entry, now=now) == []
    assert (library(), BinEntry.objects.count(), list(all_differences())) == (before, 0, [])


def test_a_deck_comes_back_with_a_word_that_went_to_the_bin_later(learner, german, pets, now):
    first = delete_deck(deck=german, now=now)
    second = delete_deck(deck=pets, now=now)
    restore(entry=first, now=now)
    assert (fronts(german), card_of(learner, "Hund").box) == (["Hund", "Katze", "Apfel"], 3)
    restore(entry=second, now=now)
    assert fronts(pets) == ["Hund", "Maus"]


def test_a_word_brings_back_the_only_deck_that_it_had(learner, german, now):
    word = delete(words(learner, "Katze"))
    delete_deck(deck=german, now=now)
    assert restore(entry=word, now=now) == ["“German” was in the bin too, and is back with it."]
    assert fronts(german) == ["Hund", "Katze", "Apfel"]


def test_a_word_with_another_deck_leaves_one_in_the_bin(learner, german, pets, now):
    word = delete(words(learner, "Hund"))
    deck = delete_deck(deck=pets, now=now)
    assert restore(entry=word, now=now) == []
    assert list(learner.decks.all()) == [german]
    restore(entry=deck, now=now)
    assert fronts(pets) == ["Hund", "Maus"]


def test_the_bin_blocks_no_name_and_no_word(learner, german, now):
    entry = delete_deck(deck=german, now=now)
    again = make_deck(learner)
    assert (again.items.count(), card_of(learner, "Hund").status) == (3, "new")
    assert restore(entry=entry, now=now) == [
        "You have another “German” now, so this one is called “German (restored)”."
    ]


def test_a_word_that_has_rejoined_its_deck_is_there_once(learner, german, pets, now):
    entry = remove_items(deck=pets, items=words(learner, "Hund"), now=now)
    join_deck(deck=pets, item_ids=[words(learner, "Hund").get().pk])
    restore(entry=entry, now=now)
    assert fronts(pets) == ["Maus", "Hund"]


def test_a_restored_word_follows_what_its_deck_has_become(learner, now):
    deck = make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    entry = delete(words(learner, "Hund"))
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now)
    deck.asks = "reverse"
    save_deck(deck=deck)
    restore(entry=entry, now=now)
    assert card_of(learner, "Hund").memory.level == 1
    assert card_of(learner, "Hund", "reverse").review_deck == deck


def test_a_restored_deck_has_the_boxes_chosen_meanwhile(learner, german, now):
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    entry = delete_deck(deck=german, now=now)
    set_learner_options(learner=learner, scheduler="leitner", now=now, boxes=3)
    restore(entry=entry, now=now)
    assert (card_of(learner, "Hund").box, card_of(learner, "Hund").due_on) == (3, date(2026, 3, 6))


def test_emptying_keeps_the_answers_to_words_that_other_decks_hold(learner, german, pets, now):
    play(start_review(learner))
    delete_deck(deck=german, now=now)
    assert Attempt.objects.count() == 4
    empty_the_bin(learner)
    asked = Attempt.objects.values_list("exercise__card__item__front", flat=True)
    assert (sorted(asked), card_of(learner, "Hund").reviews) == (["Hund", "Maus"], 3)
    assert (Item.with_bin.count(), Deck.with_bin.count(), BinEntry.objects.count()) == (2, 1, 0)


def test_emptying_spares_what_came_to_the_bin_after_the_page_was_shown(learner, german, now):
    shown = delete(words(learner, "Katze"))
    later = delete(words(learner, "Hund"))
    emptying.empty_bin(learner=learner, up_to=shown, now=now)
    restore(entry=later, now=now)
    assert (fronts(german), card_of(learner, "Hund").reviews) == (["Hund", "Apfel"], 2)


def test_the_worker_finishes_emptying_a_large_bin(learner, german, now, monkeypatch):
    monkeypatch.setattr(emptying, "MAX_ROWS_AT_ONCE", 0)
    entry = delete_deck(deck=german, now=now)
    empty_the_bin(learner)
    with pytest.raises(BinEntry.DoesNotExist):
        restore(entry=entry, now=now)
    assert Item.with_bin.count() == 3
    run_jobs()
    assert (Item.with_bin.count(), ReviewEvent.objects.count(), Deck.with_bin.count()) == (0, 0, 0)


def test_verify_notices_an_item_with_no_card_and_no_deck(learner, german):
    ghost = Item.objects.create(owner=learner, front="Geist", back="ghost")
    assert list(all_differences()) == [
        f"Item {ghost.uuid}: it has no card.",
        f"Item {ghost.uuid}: it is in no deck.",
    ]


def test_verify_notices_a_deck_on_two_schedulers(learner, german, now):
    old = german.policies.get()
    set_deck_policy(deck=german, scheduler="fsrs", now=now)
    Card.objects.filter(item__front="Katze").update(policy=old)
    assert list(all_differences()) == [
        f"Deck {german.uuid}: it is on two schedulers, with 2 cards left on the old one."
    ]


ACTIONS = ["delete deck", "remove", "delete", "move", "share", "add", "switch", "restore", "empty"]
STEPS = st.tuples(st.sampled_from([*ACTIONS, "restore"]), st.integers(0, 9), st.integers(0, 9))


def act(learner, action, one, other, now):
    def pick(rows, number):
        return rows.order_by("id")[number % rows.count()] if rows.exists() else None

    deck, item = pick(learner.decks.all(), one), pick(learner.items.all(), other)
    entry, items = pick(learner.bin_entries.all(), one), learner.items.filter(pk=item and item.pk)
    match action:
        case "delete deck" if deck:
            delete_deck(deck=deck, now=now)
        case "remove" if deck:
            remove_items(deck=deck, items=items, now=now)
        case "delete" if item:
            delete(items)
        case "move" if deck:
            move_items(items=items, source=None, target=deck, now=now)
        case "share" if deck and item:
            join_deck(deck=deck, item_ids=[item.pk])
        case "add" if deck:
            add_items(deck=deck, drafts=[ItemDraft("Hund", "dog")], now=now)
        case "switch" if deck:
            set_deck_policy(deck=deck, scheduler=["leitner", "fsrs"][other % 2], now=now)
        case "restore" if entry:
            restore(entry=entry, now=now)
        case "empty" if entry:
            emptying.empty_bin(learner=learner, up_to=entry, now=now)


@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=st.lists(STEPS, min_size=4, max_size=12))
def test_whatever_was_not_emptied_can_be_restored(learner, pets, now, steps):
    with transaction.atomic():
        for action, one, other in steps:
            answers = ReviewEvent.objects.filter(kind="review").count()
            act(learner, action, one, other, now)
            assert action == "empty" or ReviewEvent.objects.filter(kind="review").count() == answers
        assert list(all_differences()) == []
        while entry := learner.bin_entries.order_by("id").first():
            restore(entry=entry, now=now)
        assert list(all_differences()) == []
        assert Card.objects.count() == Card.with_bin.count()
        transaction.set_rollback(True)
