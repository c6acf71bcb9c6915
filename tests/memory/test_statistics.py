from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.memory.events import Event, Kind
from apps.memory.models import Card, Tally
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.decks import save_deck
from apps.memory.operations.log import append_events
from apps.memory.operations.manual import reset_cards, suspend_cards
from apps.memory.operations.marks import bury_card
from apps.memory.operations.policies import set_deck_policy
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from apps.memory.statistics import (
    Load,
    Totals,
    coming_load,
    daily_totals,
    hardest_items,
    tallies_of,
)
from apps.memory.verification import differences
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, review

AGAIN, HARD, GOOD, _ = Rating


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def card(learner, deck):
    return card_of(learner, "Hund")


@pytest.fixture
def span(learner, now):
    """Today and the two days after it."""
    return range(learner.study_day(now), learner.study_day(now) + 3)


def answer(card, now, *ratings_by_day):
    for day, ratings in enumerate(ratings_by_day):
        for rating in ratings:
            review(card, rating, now + days(day))


def amend(card, sequence, rating, at):
    amend_review(learner=card.owner, card_id=card.pk, sequence=sequence, rating=rating, now=at)


def totals(learner, span, deck=None):
    return list(daily_totals(learner, span, deck).values())


def test_only_the_first_answer_of_a_later_day_tests_memory(learner, card, now, span):
    answer(card, now, [AGAIN, GOOD], [AGAIN, GOOD], [HARD, AGAIN])
    assert totals(learner, span) == [Totals(2, 0, 0), Totals(2, 1, 0), Totals(2, 1, 1)]
    assert sum(totals(learner, span), Totals()).retention == 50


def test_an_answer_before_four_in_the_morning_belongs_to_the_day_before(learner, card, now, span):
    for hours in (0, 15, 16):
        review(card, GOOD, now + timedelta(hours=hours))
    assert totals(learner, span) == [Totals(2, 0, 0), Totals(1, 1, 1), Totals()]


def test_undoing_the_first_answer_of_a_day_makes_the_next_one_count(learner, card, now, span):
    answer(card, now, [GOOD], [AGAIN, GOOD])
    amend(card, 2, None, now + days(2))
    assert totals(learner, span) == [Totals(1, 0, 0), Totals(1, 1, 1), Totals()]


def test_undoing_the_first_ever_review_makes_the_next_the_first(learner, card, now, span):
    answer(card, now, [GOOD], [GOOD], [GOOD])
    amend(card, 1, None, now + days(2))
    assert totals(learner, span) == [Totals(), Totals(1, 0, 0), Totals(1, 1, 1)]


def test_an_overturned_verdict_counts_on_the_day_of_its_answer(learner, card, now, span):
    answer(card, now, [GOOD], [AGAIN])
    amend(card, 2, GOOD, now + days(2))
    assert totals(learner, span) == [Totals(1, 0, 0), Totals(1, 1, 1), Totals()]
    assert hardest_items(learner, span, limit=5) == []


@pytest.mark.parametrize("corrected", [False, True])
def test_a_reset_card_is_new_again_but_keeps_its_past(learner, card, now, span, corrected):
    answer(card, now, [GOOD], [GOOD])
    reset_cards(learner=learner, cards=Card.objects.all(), now=now + days(2))
    review(card, AGAIN, now + days(2))
    if corrected:
        amend(card, 1, HARD, now + days(2))
    assert totals(learner, span) == [Totals(1, 0, 0), Totals(1, 1, 1), Totals(1, 0, 0)]


def test_switching_scheduler_changes_no_figure(learner, deck, card, now, span):
    answer(card, now, [GOOD], [AGAIN])
    set_deck_policy(deck=deck, scheduler="fsrs", now=now + days(2))
    review(card, GOOD, now + days(2))
    assert totals(learner, span) == [Totals(1, 0, 0), Totals(1, 1, 0), Totals(1, 1, 1)]


def test_figures_are_one_learners_and_can_be_one_decks(learner, other_learner, card, now, span):
    french = make_deck(learner, {"chien": "dog"}, name="French")
    make_deck(other_learner)
    for each in (card, card_of(learner, "chien"), card_of(other_learner, "Hund")):
        review(each, AGAIN, now)
    assert [totals(learner, span, deck)[0].answers for deck in (None, french)] == [2, 1]
    assert [hard.item.front for hard in hardest_items(learner, span, french, limit=5)] == ["chien"]
    assert list(coming_load(learner, span, french).by_day.values()) == [0, 1, 0]


def test_deleting_a_deck_or_a_learner_deletes_its_figures(learner, deck, card, now):
    make_deck(learner, {"chien": "dog"}, name="French")
    for each in (card, card_of(learner, "chien")):
        review(each, GOOD, now)
    delete_deck(deck=deck, now=now)
    assert tallies_of(learner).count() == 1
    empty_the_bin(learner)
    assert Tally.objects.count() == 1
    learner.delete()
    assert Tally.objects.count() == 0


def test_an_item_in_the_bin_is_in_no_figure(learner, card, now, span):
    answer(card, now, [GOOD], [AGAIN])
    delete(learner.items.filter(front="Hund"))
    assert totals(learner, span) == [Totals()] * 3


@pytest.mark.parametrize(("undone", "second_day"), [([], Totals(2, 1, 0)), ([2], Totals(1, 1, 1))])
def test_a_history_written_at_once_is_tallied(learner, card, now, span, undone, second_day):
    given = [(0, GOOD), (1, AGAIN), (1, GOOD), (2, GOOD)]
    events = [Event(Kind.REVIEW, now + days(day), span[day], rating) for day, rating in given]
    events[3:3] = [Event(Kind.AMEND, now, span[1], target=sequence) for sequence in undone]
    append_events([(card, event) for event in events])
    assert totals(learner, span) == [Totals(1, 0, 0), second_day, Totals(1, 1, 1)]
    assert list(differences(Card.objects.all())) == []


def test_tallying_costs_an_answer_two_queries(learner, card, now, django_assert_num_queries):
    review(card_of(learner, "Katze"), GOOD, now)
    card.owner = learner
    with django_assert_num_queries(8) as captured:
        review(card, GOOD, now)
    for table in ("memory_tally", "memory_daytotal"):
        assert sum(table in query["sql"] for query in captured) == 1


@pytest.mark.parametrize("change", [{"day": 1}, {"result": Tally.Result.MISSED}, {"item_id": 0}])
def test_verify_finds_a_wrong_tally(card, now, capsys, change):
    review(card, GOOD, now)
    Tally.objects.update(**change)
    with pytest.raises(CommandError):
        call_command("verify")
    assert f"Card {card.uuid} differs from its log in: tallies." in capsys.readouterr().out


def test_hardest_items_take_both_directions_together(learner, now, span):
    make_deck(learner, asks="both")
    answer(card_of(learner, "Hund"), now, [AGAIN, AGAIN])
    answer(card_of(learner, "Katze"), now, [AGAIN, GOOD], [AGAIN])
    answer(card_of(learner, "Katze", "reverse"), now, [AGAIN])
    answer(card_of(learner, "Apfel"), now - days(2), [AGAIN] * 4, [AGAIN], [AGAIN])
    hardest = hardest_items(learner, span, limit=2)
    assert [(hard.item.front, hard.misses, hard.answers) for hard in hardest] == [
        ("Katze", 3, 4),
        ("Hund", 2, 2),
    ]


def test_load_sets_overdue_cards_apart_and_omits_resting_ones(learner, deck, card, now, span):
    review(card, GOOD, now)
    review(card_of(learner, "Katze"), AGAIN, now - days(5))
    suspended = review(card_of(learner, "Apfel"), GOOD, now)
    suspend_cards(learner=learner, cards=Card.objects.filter(pk=suspended.pk), now=now)
    assert coming_load(learner, span) == Load(1, {span[0]: 0, span[1]: 0, span[2]: 1})
    deck.paused = True
    save_deck(deck=deck)
    assert coming_load(learner, span) == Load(0, dict.fromkeys(span, 0))


def test_a_buried_card_is_load_on_the_day_it_returns(learner, card, now, span):
    review(card, AGAIN, now - days(5))
    bury_card(learner=learner, card_id=card.pk, at=now)
    assert coming_load(learner, span) == Load(0, {span[0]: 0, span[1]: 1, span[2]: 0})


ratings = st.sampled_from(Rating)
reviews = st.tuples(st.just("review"), st.integers(0, 1), ratings)
amendments = st.tuples(st.just("amend"), st.integers(0, 9), st.none() | ratings)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(reviews | amendments, max_size=10))
def test_totals_agree_with_the_log_after_any_corrections(learner, card, now, steps):
    with transaction.atomic():
        at, given = now, {}
        for kind, number, rating in steps:
            if kind == "review":
                at += days(number)
                given[review(card, rating, at).sequence] = [learner.study_day(at), rating]
            elif given:
                sequence = list(given)[number % len(given)]
                amend(card, sequence, rating, at)
                given[sequence][1] = rating
        by_day = {}
        for day, rating in given.values():
            if rating:
                by_day.setdefault(day, []).append(rating)
        span = range(learner.study_day(now), learner.study_day(at) + 1)
        found = {day: each for day, each in daily_totals(learner, span).items() if each.answers}
        transaction.set_rollback(True)
    assert found == {
        day: Totals(len(given), index > 0, index > 0 and given[0] != AGAIN)
        for index, (day, given) in enumerate(by_day.items())
    }
