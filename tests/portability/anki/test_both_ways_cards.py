"""Cards that are studied in both programs, and the decks that they are in."""

import pytest
from django.utils import timezone

from apps.content.models import Deck, Item
from apps.memory.models import Card
from apps.memory.operations.decks import save_deck
from apps.memory.operations.items import move_items
from apps.memory.operations.manual import revive_cards, suspend_cards
from apps.memory.operations.reviews import amend_review
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from tests.factories import card_of, make_deck, review, standing_reviews
from tests.lessons.world import TERMS, make_lesson
from tests.portability.anki.trading import conflicts


def ratings(card):
    return [rating for _, rating in standing_reviews(Card.objects.get(pk=card.pk))]


def rename_here(name, new_name):
    deck = Deck.objects.get(name=name)
    deck.name = new_name
    save_deck(deck=deck)


def decks_here():
    return {deck.name: deck.items.count() for deck in Deck.objects.all()}


def decks_there(trading):
    return sorted(trading.col.decks.name(card.did) for card in trading.anki.cards())


def test_ankis_reviews_join_the_log_in_time_order(trading):
    [theirs] = trading.add_there("Hund", "dog").cards()
    trading.review_there(theirs, 3)
    trading.to_mnemo()
    ours = Card.objects.get()
    for there, here in [(4, 1), (2, 3)]:
        trading.review_there(theirs, there)
        trading.review_here(ours, here)
    report = trading.to_mnemo()
    assert (ratings(ours), report.reviews, report.skipped) == ([3, 4, 1, 2, 3], 2, [])
    assert trading.to_mnemo().reviews == 0


def test_reviews_that_come_home_are_not_doubled_nor_undone_ones_revived(trading, learner):
    make_deck(learner, scheduler="fsrs")
    now = trading.wait()
    cards = [
        review(card, Rating.GOOD, now) for card in Card.objects.all()
    ]  # Anki must move two of these.
    trading.to_anki()
    amend_review(learner=learner, card_id=cards[2].pk, sequence=1, rating=None, now=trading.wait())
    trading.review_there(trading.anki.cards()[1], 1)
    assert trading.to_mnemo().reviews == 1
    assert list(map(ratings, cards)) == [[3], [3, 1], []]
    assert Card.objects.get(pk=cards[0].pk).due_day == cards[0].due_day


def test_a_card_resumed_in_anki_is_resumed(trading, learner):
    make_deck(learner, {"Hund": "dog"})
    suspend_cards(learner=learner, cards=Card.objects.all(), now=trading.wait())
    trading.to_anki()
    trading.to_mnemo()
    assert Card.objects.get().status == "suspended"
    trading.col.sched.unsuspend_cards(trading.col.find_cards(""))
    trading.to_mnemo()
    assert Card.objects.get().status == "new"


def test_a_card_suspended_here_stays_so_though_anki_never_hears_of_it(trading, learner):
    trading.add_there("Hund", "dog")
    trading.trade()
    suspend_cards(learner=learner, cards=Card.objects.all(), now=trading.wait())
    trading.to_anki()
    trading.to_mnemo()
    assert Card.objects.get().status == "suspended"


def test_a_mastered_card_returns_mastered_until_anki_resumes_it(trading, learner):
    make_deck(learner, {"Hund": "dog", "Katze": "cat"})
    while Card.objects.exclude(status="mastered").exists():
        trading.wait(hours=24 * max(Card.objects.first().interval, 1))
        for card in Card.objects.all():
            trading.review_here(card)
    trading.to_anki()
    revive_cards(
        learner=learner, cards=Card.objects.filter(item__front="Katze"), now=trading.wait()
    )
    trading.to_mnemo()
    assert [card_of(learner, word).status for word in ("Hund", "Katze")] == ["mastered", "active"]
    trading.col.sched.unsuspend_cards(trading.col.find_cards(""))
    trading.to_mnemo()
    assert card_of(learner, "Hund").status == "active"


def test_a_package_without_scheduling_says_nothing_of_it(trading):
    first, second = (trading.add_there(word, "x", tags=["marked"]).cards()[0] for word in "ab")
    trading.review_there(first)
    trading.col.sched.suspend_cards([second.id])
    trading.col.set_user_flag_for_cards(2, [second.id])
    trading.to_mnemo()
    before = list(Card.objects.values_list("status", "due_day", "flag", "item__tags"))
    trading.to_mnemo(trading.from_anki(scheduling=False))
    assert list(Card.objects.values_list("status", "due_day", "flag", "item__tags")) == before


@pytest.mark.parametrize("scheduler", ["fibonacci", "leitner"])
def test_a_review_in_anki_leaves_a_set_its_scheduler(trading, learner, scheduler):
    deck = make_deck(learner, scheduler=scheduler)
    trading.to_anki()
    trading.review_there(trading.anki.cards()[0])
    trading.to_mnemo()
    [added] = trading.add_there("Maus", "mouse", deck=deck.name).cards()
    trading.anki.studied(added, [(int(trading.wait().timestamp() * 1000), 3)], due_in=9)
    assert trading.to_mnemo().reviews == 1
    assert set(Card.objects.values_list("policy__scheduler_name", flat=True)) == {scheduler}
    assert (policy_of(deck).scheduler_name, card_of(learner, "Hund").reviews) == (scheduler, 1)
    trading.wait(hours=24 * 60 - 8)
    assert card_of(learner, "Maus").due_day - learner.study_day(timezone.now()) in (8, 9, 10)


def test_a_deck_renamed_in_anki_is_renamed_here(trading):
    trading.add_there("Hund", "dog", deck="German::Nouns")
    trading.to_mnemo()
    trading.col.decks.rename(trading.col.decks.id("German"), "Deutsch")
    trading.add_there("Katze", "cat", deck="Deutsch::Nouns")
    trading.to_mnemo()
    assert decks_here() == {"Deutsch": 0, "Deutsch::Nouns": 2}


def test_a_deck_renamed_here_splits_on_neither_side(trading, learner):
    trading.add_there("Hund", "dog", deck="German::Nouns")
    trading.to_mnemo()
    rename_here("German", "Deutsch")
    make_deck(learner, {"gehen": "go"}, name="Deutsch::Verbs")
    trading.add_there("Katze", "cat", deck="German::Nouns")
    trading.add_there("rot", "red", deck="German::Colours")
    trading.trade()
    trading.to_mnemo()
    counts = {"Deutsch": 0, "Deutsch::Nouns": 2, "Deutsch::Verbs": 1, "Deutsch::Colours": 1}
    assert decks_here() == counts
    assert decks_there(trading) == [f"German::{n}" for n in ("Colours", "Nouns", "Nouns", "Verbs")]


def test_a_deck_made_here_and_renamed_in_anki_stays_one(trading, learner):
    make_deck(learner, name="German")
    trading.to_anki()
    trading.col.decks.rename(trading.col.decks.id("German"), "Deutsch")
    trading.add_there("Maus", "mouse", deck="Deutsch")
    trading.trade()
    assert (list(decks_here().values()), decks_there(trading)) == ([4], ["Deutsch"] * 4)


def test_a_few_cards_moved_to_a_new_deck_in_anki_rename_nothing(trading):
    notes = [trading.add_there(word, "x", deck="German") for word in "abc"]
    trading.to_mnemo()
    trading.col.set_deck(notes[0].card_ids(), trading.col.decks.id("Hard"))
    trading.col.remove_notes([note.id for note in notes[1:]])
    trading.add_there("d", "x", deck="Hard")
    trading.to_mnemo()
    assert decks_here() == {"German": 3, "Hard": 1}


def test_a_card_added_in_anki_joins_its_note_where_that_has_been_moved(trading, learner):
    note = trading.add_there("{{c1::Bern}}", type="Cloze", deck="Places")
    trading.to_mnemo()
    hard = make_deck(learner, [], name="Hard")
    move_items(items=Item.objects.all(), source=None, target=hard, now=trading.wait())
    trading.edit_there(note, Text="{{c1::Bern}} {{c2::Rome}}")
    trading.to_mnemo()
    assert (decks_here(), hard.review_cards.count()) == ({"Places": 0, "Hard": 1}, 2)


def test_a_lesson_comes_back_as_itself_with_ankis_reviews_and_wording(trading, learner):
    make_lesson(learner, TERMS)
    before = decks_here()
    assert trading.to_mnemo(trading.from_mnemo()).items == 0
    trading.to_anki()
    first, second, *_ = trading.anki.cards()
    trading.review_there(first)
    trading.edit_there(first.note(), Back="In other words")
    trading.edit_there(second.note(), Back="<b>Bold</b>")
    trading.trade()
    assert decks_here() == before
    assert Card.objects.get(reviews=1).item.back == "In other words"
    assert [theirs for *_, theirs in conflicts()] == ["<b>Bold</b>"]
    assert trading.there("Bold")["Back"] == "<b>Bold</b>"
    assert not Item.objects.exclude(faces={}).exists()


def test_a_line_of_a_poem_stays_the_line_that_it_cites(trading, learner):
    make_lesson(learner)
    trading.to_anki()
    trading.edit_there(trading.anki.cards()[0].note(), Back="Hope has feathers", tags=["first"])
    trading.trade()
    trading.trade()
    assert Item.objects.get(tags="first").back == "Hope is the thing with feathers"
    assert conflicts() == [("Back", "Hope is the thing with feathers", "Hope has feathers")]
    assert trading.there("tag:first")["Back"] == "Hope has feathers"
