import random
from collections import Counter

import pytest

from apps.content.models import Deck
from apps.leitner.days_ahead import days_ahead
from apps.leitner.intake import Intake
from apps.leitner.operations import change_settings
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from tests.factories import days, make_deck, numbered_words, review
from tests.sessions import play, start_review


def limit(name, **limits):
    Deck.objects.filter(name=name).update(**limits)


def letters(prompts):
    return "".join(prompt[0] for prompt in prompts)


def make_due(cards, now):
    for card in cards:
        review(card, Rating.GOOD, now - days(30))


@pytest.fixture
def course(learner, now):
    for name in ("Course::10 C", "Course::2 B", "Course::1 A", "Other X"):
        make_deck(learner, numbered_words(3, name[-1]), name)


def test_decks_at_the_top_take_turns_and_those_beneath_come_in_order(learner, course):
    assert letters(play(start_review(learner))) == "AXAXAXBBBC"


def test_a_parents_limit_of_new_cards_caps_all_beneath_it(learner, course, now):
    change_settings(learner=learner, new_per_day=1)
    limit("Course", new_per_day=4)
    limit("Course::1 A", new_per_day=2)
    limit("Course::2 B", new_per_day=9)
    assert Intake(Workload(learner, now)).count == 5
    assert letters(play(start_review(learner))) == "AXABB"
    assert Intake(Workload(learner, now)).count == 0


def test_a_parent_with_a_limit_of_none_brings_no_extra_cards(learner, course):
    limit("Course", new_per_day=0)
    assert letters(play(start_review(learner, "extra"))) == "XXX"


def test_a_parents_limit_of_reviews_caps_all_beneath_it(learner, learner_client, course, now):
    make_due(Card.objects.order_by("id"), now)
    limit("Course", reviews_per_day=4)
    limit("Course::10 C", reviews_per_day=1)
    today = learner_client.get("/").text
    assert '<dd id="due">7</dd>' in today
    assert "5 more are due, past their decks’ limits for today." in today
    session = start_review(learner)
    assert session.expected == 7
    assert letters(play(session, miss={"C 1"})) == "CBBBXXCX"
    workload = Workload(learner, now)
    assert (workload.due, len(workload.past_deck_limits), workload.held) == (0, 5, 0)
    assert Workload(learner, now + days(1)).due == 4


def test_both_cards_of_an_item_do_not_use_up_a_limit(learner, now):
    make_deck(learner, asks="both", reviews_per_day=3)
    make_due(Card.objects.order_by("item"), now)
    assert (Workload(learner, now).due, len(play(start_review(learner)))) == (3, 3)


def test_each_day_kept_on_a_device_is_within_the_limits(learner, course, now):
    make_due(Card.objects.filter(item__front__regex="^[BC]").order_by("id"), now)
    limit("Course", reviews_per_day=2, new_per_day=1)
    planned = days_ahead(learner, now, days=4, max_cards=100)
    assert [letters(card.item.front for card in day.cards) for day in planned] == [
        *("CCAXXX", "CBA", "BBA", "")
    ]


def test_the_review_asks_what_today_counts_whatever_the_limits(learner, now):
    rng, names = random.Random(3), ["A", "A::B", "A::B::C", "A::D", "E"]
    for name in names:
        make_due(Card.objects.in_deck(make_deck(learner, numbered_words(6, name), name))[:3], now)
    for _ in range(25):
        limits = {name: [rng.choice([None, 0, 2, 4]) for _ in "nr"] for name in names}
        for name, (new, reviews) in limits.items():
            limit(name, new_per_day=new, reviews_per_day=reviews)
        workload = Workload(learner, now)
        new, due = Intake(workload).next_cards(99), workload.most_overdue(99, besides_items=())
        assert (len(new), len(due)) == (Intake(workload).count, workload.due)
        for kind, chosen in enumerate((new, due)):
            cards = Card.objects.filter(id__in=chosen.values())
            decks = Counter(cards.values_list("review_deck__name", flat=True))
            for name, pair in limits.items():
                taken = sum(count for deck, count in decks.items() if deck.startswith(name))
                assert pair[kind] is None or taken <= pair[kind]
