import unicodedata

from apps.content.drafts import ItemDraft
from apps.memory.models import Card, Policy, ReviewEvent
from apps.memory.operations.binning import delete_deck, remove_items
from apps.memory.operations.decks import save_deck
from apps.memory.operations.items import add_items, move_items
from apps.memory.schedulers import Rating
from tests.factories import card_of, make_deck, review


def change(deck, **fields):
    vars(deck).update(fields)
    save_deck(deck=deck)


def test_the_same_word_is_added_once_but_another_meaning_is_another_item(learner, now):
    deck = make_deck(learner, {"Tür": "door"})
    drafts = [
        ItemDraft(unicodedata.normalize("NFD", "Tür"), "door"),
        ItemDraft("Bank", "bank"),
        ItemDraft("Bank", "bench"),
        ItemDraft("Bank", "bench"),
    ]
    added = add_items(deck=deck, drafts=drafts, now=now)
    assert (added.items, added.cards, added.duplicates) == (2, 2, 2)


def test_a_word_in_two_decks_has_one_history_under_the_first_decks_scheduler(learner, now):
    make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    make_deck(learner, {"Hund": "dog"}, name="Pets", scheduler="fsrs")
    card = card_of(learner, "Hund")
    assert (card.item.decks.count(), card.box, card.policy.scheduler_name) == (2, 2, "leitner")


def test_two_learners_never_share_an_item(learner, other_learner):
    make_deck(learner)
    make_deck(other_learner)
    assert [learner.items.count(), other_learner.items.count()] == [3, 3]


def test_a_word_goes_to_the_bin_only_when_no_deck_holds_it(learner, now):
    german = make_deck(learner)
    pets = make_deck(learner, {"Hund": "dog"}, name="Pets", scheduler="fibonacci")
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    delete_deck(deck=german, now=now)
    card = Card.objects.get()
    assert (card.item.front, card.review_deck, card.memory.level) == ("Hund", pets, 1)
    remove_items(deck=pets, items=learner.items.all(), now=now)
    assert [learner.items.count(), ReviewEvent.objects.filter(kind="review").count()] == [0, 1]


def test_a_moved_word_keeps_its_history_and_follows_its_new_deck(learner, now):
    german, pets = make_deck(learner), make_deck(learner, {}, name="Pets", asks="both")
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    move_items(items=learner.items.filter(front="Hund"), source=german, target=pets, now=now)
    card = card_of(learner, "Hund")
    assert (card.box, card.policy.deck, card.review_deck) == (2, pets, pets)
    assert [german.items.count(), card.item.cards.count()] == [2, 2]


def test_a_direction_that_is_switched_off_keeps_its_history_out_of_review(learner, now):
    deck = make_deck(learner)
    change(deck, asks="both")
    review(card_of(learner, "Hund", "reverse"), Rating.GOOD, now)
    change(deck, asks="forward")
    card = card_of(learner, "Hund", "reverse")
    assert (card.box, card.review_deck, deck.review_cards.count()) == (2, None, 3)


def test_pausing_a_deck_leaves_a_word_in_review_through_another(learner):
    german, pets = make_deck(learner), make_deck(learner, {"Hund": "dog"}, name="Pets")
    change(german, paused=True)
    assert [card_of(learner, front).review_deck for front in ("Hund", "Apfel")] == [pets, None]


def test_a_decks_languages_reach_its_items(learner):
    change(make_deck(learner), front_language="nl")
    assert set(learner.items.values_list("front_language", flat=True)) == {"nl"}


def test_deleting_a_learner_removes_the_whole_graph(learner, now):
    make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    learner.delete()
    assert [model.objects.count() for model in (Card, Policy, ReviewEvent)] == [0, 0, 0]
