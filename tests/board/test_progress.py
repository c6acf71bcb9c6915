from datetime import date

import pytest
from django.utils.html import strip_tags

from apps.board.progress import charts
from apps.board.progress.weeks import in_weeks, period
from apps.memory.fitting import status
from apps.memory.models import Fit
from apps.memory.operations.policies import set_learner_options
from apps.memory.schedulers import FSRS, Rating
from apps.memory.statistics import Totals
from tests.factories import card_of, days, make_deck, numbered_words, review

MONDAY = date(2026, 3, 2).toordinal()


def text_of(client, **query):
    response = client.get("/progress/", query)
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("</td>", " </td>")).split())


@pytest.fixture
def studied(learner, now):
    deck = make_deck(learner)
    for front, rating in {"Hund": Rating.AGAIN, "Katze": Rating.GOOD}.items():
        review(card_of(learner, front), Rating.GOOD, now - days(3))
        review(card_of(learner, front), rating, now)
    return deck


def test_an_empty_page_says_what_to_do_next(learner_client, learner):
    assert "Add your first words" in text_of(learner_client)
    deck = make_deck(learner)
    assert "Go to today’s review" in text_of(learner_client)
    assert "No answers in German yet" in text_of(learner_client, deck=deck.uuid)


def test_the_page_gives_its_figures_in_words(learner_client, learner, studied):
    text = text_of(learner_client)
    assert "8 Sep 2025 to today days studied 2 answers 4 remembered 50%" in text
    assert "23 Feb 0 0 0 0 2 0 0" in text
    assert "2 Mar 1 of 2 50%" in text
    assert "2 questions fall due" in text
    assert "Tue 3 Mar 1 Wed 4 Mar 0" in text
    assert "Hund dog missed 1 of 2" in text
    link = f"/library/items/{card_of(learner, 'Hund').item.uuid}/"
    assert link in learner_client.get("/progress/").text


def test_a_deck_narrows_the_page_and_its_words_stay_text(learner_client, learner, studied, now):
    deck = make_deck(learner, {"<b>chien": "dog"}, name="French")
    review(card_of(learner, "<b>chien"), Rating.AGAIN, now)
    text = text_of(learner_client, deck=deck.uuid)
    assert "day studied 1 answer 1" in text
    assert "1 question falls due" in text
    assert "&lt;b&gt;chien dog missed 1 of 1" in text
    assert "Hund" not in text


def test_older_history_is_a_period_earlier(learner_client, learner, studied, now):
    assert "Earlier" not in text_of(learner_client)
    review(card_of(learner, "Apfel"), Rating.GOOD, now - days(176))
    assert "Earlier" in text_of(learner_client)
    assert "10 Mar 2025 to 7 Sep 2025 Later day studied 1" in text_of(learner_client, back=1)


@pytest.mark.parametrize("query", [{"deck": "x"}, {"back": -1}, {"back": 10**9}, {"back": "x"}])
def test_a_mistyped_address_is_not_found(learner_client, query):
    assert learner_client.get("/progress/", query).status_code == 404


def test_another_learners_deck_is_not_found(learner_client, other_learner):
    deck = make_deck(other_learner)
    assert learner_client.get("/progress/", {"deck": deck.uuid}).status_code == 404


@pytest.mark.parametrize("words", [1, 15])
def test_queries_do_not_grow_with_history(
    learner_client, learner, now, django_assert_num_queries, words
):
    make_deck(learner, numbered_words(words))
    for card in learner.cards.all():
        review(card, Rating.AGAIN, now)
    with django_assert_num_queries(22):
        learner_client.get("/progress/")


def test_the_page_says_what_a_fit_is_missing(learner_client, learner, studied, monkeypatch):
    assert "None of your cards uses FSRS" in text_of(learner_client)
    make_deck(learner, {"chien": "dog"}, name="French", scheduler="fsrs")
    monkeypatch.setattr(status, "is_installed", lambda: False)
    assert "This server cannot fit them" in text_of(learner_client)
    monkeypatch.setattr(status, "is_installed", lambda: True)
    assert "You need 398 more" in text_of(learner_client)
    monkeypatch.setattr(status, "TESTS_A_FIT", 2)
    assert "will try one within a day" in text_of(learner_client)


def test_the_page_says_whose_parameters_are_in_use(
    learner_client, learner, studied, now, monkeypatch
):
    monkeypatch.setattr(status, "is_installed", lambda: True)
    make_deck(learner, {"chien": "dog"}, name="French", scheduler="fsrs")
    Fit.objects.create(owner=learner, tried_on=date(2026, 3, 1), tests=400, accepted=False)
    assert "standard parameters are in use. A fit on 1 March 2026 did not" in text_of(
        learner_client
    )
    Fit.objects.update(accepted=True)
    set_learner_options(learner=learner, scheduler="fsrs", now=now, parameters=FSRS().parameters)
    assert "Your own parameters are in use. They were fitted on 1 March" in text_of(learner_client)


@pytest.mark.parametrize(("today", "length"), [(date(2026, 3, 2), 176), (date(2026, 3, 8), 182)])
def test_periods_start_on_a_monday_and_leave_no_gap(today, length):
    latest, before = period(today, back=0), period(today, back=1)
    assert date.fromordinal(latest.start) == date(2025, 9, 8)
    assert (len(latest), len(before), before.stop) == (length, 182, latest.start)


def test_one_marathon_does_not_pale_the_calendar():
    weeks = in_weeks({MONDAY + n: Totals(count) for n, count in enumerate([0, 1, 10, 20, 900])})
    assert [cell.shade for cell in charts.calendar(weeks).marks] == [0, 1, 2, 4, 4]


def test_retention_skips_a_week_without_tests_and_scales_to_the_lowest():
    by_day = dict.fromkeys(range(MONDAY, MONDAY + 28), Totals())
    by_day |= {MONDAY: Totals(10, 10, 10), MONDAY + 14: Totals(10, 10, 7)}
    chart = charts.retention(in_weeks(by_day))
    assert [(point.x, point.y) for point in chart.marks] == [(12.5, 0), (62.5, 75)]
    assert chart.rules == [(0, 100), (50, 80), (100, 60)]


def test_bars_stand_on_a_scale_of_whole_cards():
    chart = charts.load({MONDAY: 3, MONDAY + 1: 0})
    assert [(bar.y, bar.height) for bar in chart.marks] == [(25, 75), (100, 0)]
    assert chart.rules == [(0, 4), (50, 2), (100, 0)]
