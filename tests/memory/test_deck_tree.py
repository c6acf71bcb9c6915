import random

import pytest
from django.apps import apps

from apps.content import tree
from apps.content.deck_names import names_above, parent_name, parts_of, tidy_name
from apps.content.models import Deck
from apps.memory import statistics
from apps.memory.models import Card
from apps.memory.operations.decks import save_deck
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from apps.memory.scope import cards_asked_by
from apps.memory.upgrading_decks import completing_trees
from tests.factories import card_of, make_deck, numbered_words, review


def names(decks):
    return sorted(deck.name for deck in decks)


def deck(name):
    return Deck.objects.get(name=name)


def change(name, **fields):
    changed = deck(name)
    vars(changed).update(fields)
    save_deck(deck=changed)


def offered():
    return sorted(Card.objects.exclude(review_deck=None).values_list("item__front", flat=True))


@pytest.fixture
def german(learner):
    make_deck(learner, {"Hund": "dog", "gehen": "go"}, "German::Nouns")
    make_deck(learner, {"gehen": "go", "sein": "be"}, "German::Verbs::Strong")
    make_deck(learner, {"Goethe": "poet"}, "German poets")
    return deck("German")


@pytest.mark.parametrize(
    ("name", "tidy"),
    [
        ("A :: B", "A::B"),
        ("::A::::B::", "A::B"),
        ("Note:::A", "Note:::A"),
        ("Chapter 1:", "Chapter 1:"),
        ("::", "Untitled"),
        ("::".join("abcdefghijklmnopqrstuv"), "::".join("abcdefghijklmnopqrst") + " – u – v"),
        ("Top::" + "x" * 300 + "::end", "Top::…" + "x" * 188 + " – end"),
    ],
)
def test_a_name_is_tidied(name, tidy):
    assert tidy_name(name) == tidy


def test_a_tidy_name_fits_and_stays_as_it_is():
    rng = random.Random(1)
    for _ in range(3000):
        pieces = rng.choices([":", "::", " ", "\t", "a", "B", "x" * 60], k=rng.randrange(40))
        name = tidy_name("".join(pieces))
        assert tidy_name(name) == name
        assert 0 < len(name) <= 200
        assert len(parts_of(name)) <= 20
        assert ["", *names_above(name)][-1] == parent_name(name)


def test_a_deck_gets_its_parents_and_their_spelling(learner, german):
    make_deck(learner, {}, "GERMAN :: verbs::Weak")
    assert names(tree.beneath(german)) == [
        *("German::Nouns", "German::Verbs", "German::Verbs::Strong", "German::Verbs::Weak")
    ]
    assert [each.name for each in tree.above(deck("German::Verbs::Weak"))] == [
        *("German", "German::Verbs")
    ]


def test_only_the_owners_own_decks_of_that_path_are_beneath(learner, other_learner):
    top = make_deck(learner, {}, "1_%")
    make_deck(other_learner, {}, "1_%::Theirs")
    make_deck(learner, {}, "1_%::Lesson", kind=Deck.Kind.LESSON)
    for name in ("1_%:::Other", "12%::Other", "1_%::Mine"):
        make_deck(learner, {}, name)
    assert names(tree.with_all_beneath(top)) == ["1_%", "1_%::Mine"]


def test_a_card_in_two_children_is_the_parents_once(german):
    for cards in (Card.objects.in_tree(german), Card.objects.asked_by(german)):
        assert sorted(card.item.front for card in cards) == ["Hund", "gehen", "sein"]


def test_each_child_is_asked_in_its_own_directions(german):
    change("German::Nouns", asks=Deck.Asks.REVERSE)
    assert sorted(Card.objects.asked_by(german).values_list("item__front", "variant")) == [
        *(("Hund", "reverse"), ("gehen", "forward"), ("gehen", "reverse"), ("sein", "forward"))
    ]


@pytest.mark.parametrize("field", ["paused", "archived"])
def test_a_parent_rests_with_all_beneath_it_and_each_returns_as_it_was(learner, german, field):
    change("German::Verbs", **{field: True})
    assert Card.objects.asked_by(german).count() == 2
    change("German", **{field: True})
    make_deck(learner, {"rot": "red"}, "German::Colours")
    assert offered() == ["Goethe"]
    change("German", **{field: False})
    assert offered() == ["Goethe", "Hund", "gehen", "rot"]
    assert names(Deck.objects.filter(**{field: True})) == ["German::Verbs", "German::Verbs::Strong"]


def test_decks_of_the_first_release_become_a_tree(learner, other_learner):
    stored = ["a::B::C", "A", "a", "A (2)", "X :: Y", "x::y", "x::Z"]
    for name in stored:
        Deck.objects.create(owner=learner, name=name)
    Deck.objects.create(owner=other_learner, name="A::Theirs")
    list(completing_trees(apps))
    assert [each.name for each in learner.decks.order_by("id")] == [
        *("A::B::C", "A", "a (3)", "A (2)", "X::Y", "X::y (2)", "X::Z", "X", "A::B")
    ]
    assert names(other_learner.decks.all()) == ["A", "A::Theirs"]
    assert policy_of(deck("A::B")).scheduler_name == "leitner"


@pytest.mark.parametrize("others", [0, 4, 30])
def test_a_parents_progress_is_that_of_all_beneath_it(learner, german, now, others):
    """With few or many other items, the figures are reached in different ways."""
    make_deck(learner, numbered_words(others), "Other")
    make_deck(learner, numbered_words(8, "Mehr"), "German::More", asks="both")
    for front in ("gehen", "sein", "Goethe"):
        review(card_of(learner, front), Rating.AGAIN, now)
    span = range(learner.study_day(now), learner.study_day(now) + 2)
    assert statistics.daily_totals(learner, span, german)[span[0]].answers == 2
    hardest = statistics.hardest_items(learner, span, german, limit=5)
    assert [each.item.front for each in hardest] == ["gehen", "sein"]
    assert sum(statistics.coming_load(learner, span, german).by_day.values()) == 2
    change("German::Verbs", paused=True)
    assert set(cards_asked_by(german)) == set(Card.objects.asked_by(german))
