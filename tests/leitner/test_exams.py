from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from apps.content.drafts import ItemDraft
from apps.leitner.daily import DailyWorkload
from apps.leitner.days_off.operations import add_holiday
from apps.leitner.exams import operations, plans
from apps.leitner.exams.readiness import readiness_of
from apps.leitner.intake import Intake
from apps.leitner.models import Exam
from apps.leitner.operations import change_settings
from apps.lessons.study.operations import start_lesson
from apps.memory.models import Card
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.decks import save_deck
from apps.memory.operations.items import add_items
from apps.memory.operations.manual import suspend_cards
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.search.operations import change_search, save_search
from tests.device import Device, labels
from tests.factories import card_of, days, make_deck, numbered_words, review
from tests.lessons.world import make_lesson
from tests.sessions import play, start_review


def exam_in(count, subject, limit=200):
    learner, now = subject.owner, timezone.now()
    day = learner.study_date(now) + days(count)
    return operations.set_exam(
        learner=learner, subject=subject, day=day, daily_limit=limit, now=now
    )


def today(learner):
    return DailyWorkload(learner, timezone.now())


def readiness(learner):
    return readiness_of(learner.exams.get(), timezone.now())


def answer_share(learner):
    """Quicker than a session. Returns how many there were."""
    cards = Card.objects.filter(id__in=today(learner).first_cards)
    for card in cards:
        review(card, Rating.GOOD, timezone.now())
    return len(cards)


def search(learner, query):
    return save_search(owner=learner, name=query, query=query, now=timezone.now())


def test_the_share_comes_first_passes_the_limits_and_uses_them_up(learner_client, learner, now):
    change_settings(learner=learner, daily_limit=3, new_per_day=2)
    other = make_deck(learner, name="Other")
    deck = make_deck(learner, numbered_words(10), name="Biology", reviews_per_day=1)
    for card in Card.objects.in_deck(other):
        review(card, Rating.GOOD, now - days(30))
    for number in (9, 10):
        review(card_of(learner, f"Wort {number}"), Rating.GOOD, now - days(2))
    exam_in(5, deck)
    page = learner_client.get("/").text
    assert '<dd id="for-exams">5</dd>' in page
    assert "lets in 1 of the 3 others due" in page
    session = start_review(learner)
    assert session.expected == 6
    assert play(session) == ["Wort 9", "Wort 10", "Wort 1", "Wort 2", "Wort 3", "Hund"]
    assert "Today’s share of 5 is done." in learner_client.get("/").text
    assert list(all_differences()) == []


def test_batches_ask_what_today_counts_when_exams_overlap(learner, now):
    change_settings(learner=learner, new_per_day=40)
    drafts = [ItemDraft(f"Wort {n}", "word", tags=("odd",) * (n % 2)) for n in range(60)]
    exam_in(5, make_deck(learner, drafts))
    exam_in(3, search(learner, "tag:odd"))
    workload = today(learner)
    assert [share.left for share in workload.shares] == [20, 20]
    assert (workload.first, Intake(workload).count) == (30, 10)
    device, asked = Device(start_review(learner)), []
    in_hand = device.questions()
    assert labels(in_hand) == [f"Wort {n}" for n in range(1, 40, 2)]
    while in_hand:
        in_hand += device.questions(*in_hand)
        for question in in_hand[:15]:
            device.answer(question, rating=3)
        asked, in_hand = asked + labels(in_hand[:15]), in_hand[15:]
    assert len(asked) == len(set(asked)) == device.session.expected == 40


@pytest.mark.parametrize("scheduler", ["leitner", "fsrs", "fibonacci"])
def test_following_the_plan_gives_the_recall_that_it_promised(
    learner, now, time_machine, scheduler
):
    exam_in(5, make_deck(learner, numbered_words(9), scheduler=scheduler))
    promised = readiness(learner)
    assert (promised.as_things_stand, promised.new, promised.falls_short) == (0, 9, False)
    for _ in range(5):
        answer_share(learner)
        time_machine.shift(days(1))
    assert 93 <= promised.with_plan <= readiness(learner).as_things_stand
    assert list(all_differences()) == []
    time_machine.shift(days(1))
    assert today(learner).shares == []


def test_a_missed_day_or_a_nearer_date_is_shared_among_the_days_left(learner, now, time_machine):
    deck = make_deck(learner, numbered_words(30))
    exam_in(9, deck)
    assert today(learner).first == 5
    time_machine.shift(days(4))
    assert answer_share(learner) == 10
    exam_in(3, deck)
    [share] = today(learner).shares
    assert (share.done, share.left) == (10, 10)


def test_a_mastered_card_is_asked_once_more_and_returns_only_if_missed(learner, now):
    deck = make_deck(learner, {"Hund": "dog", "Katze": "cat"})
    for card in Card.objects.in_deck(deck):
        for ago in (300, 298, 294, 286, 200):
            review(card, Rating.GOOD, now - days(ago))
    assert play(start_review(learner)) == []
    exam_in(1, deck)
    assert play(start_review(learner), miss={"Katze"}) == ["Hund", "Katze", "Katze"]
    assert [card.status for card in Card.objects.order_by("id")] == ["mastered", "active"]


def test_recall_comes_from_the_answers_and_not_from_the_box(learner, now):
    figures = []
    for name, answered in [("Crammed", (4, 3, 2, 1)), ("Spaced", (15, 13, 9, 1))]:
        exam = exam_in(40, make_deck(learner, {name: "x"}, name=name))
        for ago in answered:
            review(card_of(learner, name), Rating.GOOD, now - days(ago))
        figures.append((card_of(learner, name).box, readiness(learner).as_things_stand))
        operations.remove_exam(exam=exam)
    assert figures == [(5, 83), (5, 92)]


def test_a_parents_exam_leaves_out_what_is_suspended_or_paused(learner, now):
    make_deck(learner, name="Bio::Cells")
    make_deck(learner, {"Blatt": "leaf"}, name="Bio::Plants", paused=True)
    exam_in(1, learner.decks.get(name="Bio"))
    assert today(learner).first == 3
    suspend_cards(learner=learner, cards=Card.objects.filter(item__front="Katze"), now=now)
    assert (readiness(learner).cards, readiness(learner).left_out) == (2, 1)
    assert play(start_review(learner)) == ["Hund", "Apfel"]


def test_an_exam_rests_while_its_deck_is_paused_or_in_the_bin(learner_client, learner, now):
    deck = make_deck(learner)
    exam_in(1, deck)
    assert today(learner).first == 3
    deck.paused = True
    save_deck(deck=deck)
    assert today(learner).first == 0
    assert "This deck is paused" in learner_client.get("/").text
    delete_deck(deck=deck, now=now)
    assert today(learner).shares == []


def test_both_sides_of_an_item_are_asked_apart_and_on_one_day_if_they_must_be(learner, now):
    exam_in(1, make_deck(learner, {"Hund": "dog", "Katze": "cat"}, asks="both"))
    assert play(start_review(learner)) == ["Hund", "Katze", "dog", "cat"]


def test_cards_stay_in_an_exam_on_new_ones_until_the_search_is_rewritten(learner, now):
    make_deck(learner)
    saved = search(learner, "is:new")
    exam_in(5, saved)
    review(card_of(learner, "Apfel"), Rating.GOOD, now)
    assert (readiness(learner).cards, readiness(learner).new) == (3, 2)
    change_search(search=saved, name="Fewer", query="is:new -Hund", now=now)
    assert readiness(learner).cards == 1


def test_a_card_leaves_an_exam_on_a_tag_with_its_tag(learner, now):
    deck = make_deck(learner, [ItemDraft(word, "x", tags=("exam1",)) for word in "ab"])
    exam_in(1, search(learner, "tag:exam1 -is:suspended"))
    assert today(learner).first == 2
    deck.items.filter(front="a").update(tags="", search_text="a")
    assert today(learner).first == 1


def test_yesterdays_answer_from_a_device_takes_its_card_out_of_the_share(learner, now):
    exam_in(20, make_deck(learner))
    assert list(today(learner).first_cards) == [card_of(learner, "Hund").pk]
    review(card_of(learner, "Hund"), Rating.GOOD, now - days(1))
    assert list(today(learner).first_cards) == [card_of(learner, "Katze").pk]


def test_a_large_exam_takes_in_added_cards_once_its_panel_is_shown(
    learner_client, learner, now, monkeypatch
):
    monkeypatch.setattr(plans, "MAX_CARDS_RECOUNTED", 2)
    deck = make_deck(learner)
    address = reverse("leitner:exam_readiness", args=[exam_in(1, deck).uuid])
    assert today(learner).first == 3
    add_items(deck=deck, drafts=[ItemDraft("Maus", "mouse")], now=now)
    assert today(learner).first == 3
    replies = [learner_client.get(address, headers={"HX-Request": "true"}) for _ in range(2)]
    assert [reply.get("HX-Refresh") for reply in replies] == ["true", None]
    assert today(learner).first == 4


def test_a_plan_that_cannot_be_met_names_a_limit_that_would_do(learner_client, learner, now):
    deck = make_deck(learner, numbered_words(60))
    address = reverse("leitner:deck_exam", args=[deck.uuid])
    learner_client.post(address, {"date": "2026-03-06", "daily_limit": 10})
    short = readiness(learner)
    assert (short.never_begun, short.limit_needed) == (26, 30)
    assert "This plan cannot be met." in learner_client.get("/").text
    learner_client.post(address, {"date": "2026-03-06", "daily_limit": 30})
    assert "cannot be met" not in learner_client.get("/").text


def test_a_holiday_moves_the_share_and_is_named_when_it_spoils_the_plan(learner, now):
    exam_in(9, make_deck(learner, numbered_words(30)))
    add_holiday(learner=learner, first_day=date(2026, 3, 3), last_day=date(2026, 3, 6), now=now)
    assert today(learner).first == 10
    add_holiday(learner=learner, first_day=date(2026, 3, 2), last_day=date(2026, 3, 20), now=now)
    assert today(learner).first == 0
    assert (readiness(learner).never_begun, readiness(learner).without_breaks) == (30, 98)


def test_a_lesson_asks_its_share_first_in_its_own_sessions(learner_client, learner, now):
    lesson = make_lesson(learner, "\n".join(f"term{n} - meaning number {n}" for n in range(30)))
    *others, last = Card.objects.in_deck(lesson.deck).order_by("id")
    for card in others:
        review(card, Rating.AGAIN, now)  # Still due, which would put them before a new one.
    exam = exam_in(1, lesson.deck)
    [share] = today(learner).shares
    assert (share.left_ids, today(learner).first) == ([last.pk], 0)
    assert "Today’s share: 1 question" in learner_client.get(f"/lessons/{exam.deck.uuid}/").text
    agenda = start_lesson(lesson=lesson, now=now).options["agenda"]
    assert any(str(last.uuid) in step["cards"] for step in agenda)


def test_one_step_saves_a_search_and_sets_its_exam(learner_client, learner, now):
    make_deck(learner)
    address = reverse("leitner:new_exam", query={"q": "Hund or Katze"})
    for _ in range(2):
        reply = learner_client.post(address, {"name": "A", "date": "2026-03-03", "daily_limit": 9})
    assert reply.url == reverse("library:items", query={"q": "Hund or Katze"})
    assert (Exam.objects.get().search.name, today(learner).first) == ("A", 2)


@pytest.mark.parametrize(
    ("query", "day", "error"),
    [
        ("Hund", "2026-03-01", "That day has passed."),
        ("Hund", "2029-01-01", "Choose a day in the next two years."),
        ("(Hund", "2026-03-09", "is never closed"),
        ("Hund", "2026-03-09", "You can have up to 1 exams"),
    ],
)
def test_a_refused_exam_saves_nothing(learner_client, learner, now, monkeypatch, query, day, error):
    monkeypatch.setattr(operations, "MAX_EXAMS", 1)
    exam_in(3, make_deck(learner))
    address = reverse("leitner:new_exam", query={"q": query})
    assert error in learner_client.post(address, {"name": "A", "date": day, "daily_limit": 9}).text
    assert (learner.exams.count(), learner.saved_searches.count()) == (1, 0)


def test_a_finished_exam_costs_no_query(learner_client, learner, now, time_machine):
    def queries():
        learner_client.get("/")
        with CaptureQueriesContext(connection) as captured:
            learner_client.get("/")
        return len(captured)

    deck, without = make_deck(learner), queries()
    exam_in(1, deck)
    assert queries() > without
    time_machine.shift(days(2))
    assert queries() == without
