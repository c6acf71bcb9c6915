"""Progress's figures beside a plain count, whichever way they are reached."""

from collections import Counter
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.content.operations import find_or_create_items
from apps.memory import scope
from apps.memory.models import Card, DayTotal, Tally
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.cards import create_cards
from apps.memory.operations.decks import save_deck
from apps.memory.operations.reviews import amend_review
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from apps.memory.statistics import coming_load, daily_totals, hardest_items, has_answers_before
from apps.memory.verification import wrong_totals
from tests.factories import card_of, days, delete, empty_the_bin, make_deck, numbered_words, review


@pytest.fixture
def span(learner, now):
    return range(learner.study_day(now), learner.study_day(now) + 6)


def study(learner, now):
    """The days come in no order, so that most answers are late."""
    luck = Random(0)
    for card in Card.objects.filter(owner=learner).order_by("id"):
        for day in luck.sample(range(-1, 5), 3):
            review(card, luck.choice(list(Rating)), now + days(day))


def add_factor(deck, now):
    drafts, kind = [ItemDraft("dative", "")], Item.Kind.FACTOR
    [item] = find_or_create_items(
        owner=deck.owner, drafts=drafts, kind=kind, languages=("de", "en"), now=now
    )
    create_cards(policy=policy_of(deck), wanted=[(item, "forward")])


def assert_true_figures(learner, span):
    assert list(wrong_totals()) == []
    for deck in [None, *learner.decks.all()]:
        cards = list(Card.objects.in_deck(deck) if deck else Card.objects.filter(owner=learner))
        tallies = [each for each in Tally.objects.filter(card__in=cards) if each.day in span]
        totals = daily_totals(learner, span, deck)
        for day in span:
            results = Counter(each.result for each in tallies if each.day == day)
            expected = (results.total(), results[1] + results[2], results[1])
            assert (totals[day].answers, totals[day].tests, totals[day].recalled) == expected

        first = min(Tally.objects.filter(card__in=cards).values_list("day", flat=True))
        assert [has_answers_before(learner, day, deck) for day in (first, first + 1)] == [0, 1]

        misses = Counter(each.item_id for each in tallies if each.result in Tally.MISSES)
        hardest = hardest_items(learner, span, deck, limit=100)
        assert {each.item.pk: each.misses for each in hardest} == misses
        assert hardest_items(learner, span, deck, limit=2) == hardest[:2]

        due = Counter(c.due_day for c in cards if c.review_deck_id and c.status == "active")
        assert coming_load(learner, span, deck).by_day == {day: due[day] for day in span}
        if deck:
            assert set(scope.cards_asked_by(deck)) == set(Card.objects.asked_by(deck))


@pytest.mark.parametrize(("size", "is_most"), [(4, False), (18, True)])
def test_the_figures_are_true_after_every_change(learner, now, span, size, is_most):
    small = make_deck(learner, {"Wort 1": "word 1", "Hund": "dog"}, name="Small", asks="both")
    large = make_deck(learner, numbered_words(size), name="Large")
    add_factor(large, now)
    assert (scope.holds_most(large), scope.holds_few(small)) == (is_most, is_most)

    study(learner, now)
    assert_true_figures(learner, span)

    for sequence, rating in ((1, None), (2, Rating.AGAIN)):
        card_id, later = card_of(learner, "Wort 2").pk, now + days(5)
        amend_review(learner=learner, card_id=card_id, sequence=sequence, rating=rating, now=later)
    assert_true_figures(learner, span)

    delete(learner.items.filter(front="Wort 3"))
    assert_true_figures(learner, span)

    large.paused = True
    save_deck(deck=large)
    assert_true_figures(learner, span)

    delete_deck(deck=large, now=now + days(5))
    assert_true_figures(learner, span)

    empty_the_bin(learner)
    assert_true_figures(learner, span)


def test_verify_finds_a_wrong_total(learner, now, capsys):
    make_deck(learner)
    study(learner, now)
    DayTotal.objects.filter(pk=DayTotal.objects.earliest("id").pk).update(count=99)
    with pytest.raises(CommandError):
        call_command("verify")
    assert "the totals of their days differ" in capsys.readouterr().out


def test_an_upgrade_counts_the_tallies_that_there_are(learner, now):
    make_deck(learner)
    study(learner, now)
    DayTotal.objects.all().delete()
    import_module("apps.memory.migrations.0006_count_day_totals").count_totals(apps, None)
    assert DayTotal.objects.exists()
    assert list(wrong_totals()) == []
