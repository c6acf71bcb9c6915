from datetime import UTC, date, datetime

import pytest
from django.core.management import CommandError, call_command

from apps.memory.models import Card
from apps.memory.operations import manual
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from tests.factories import card_of, days, make_deck, review, standing_reviews


@pytest.fixture
def card(learner, now):
    make_deck(learner)
    return card_of(learner, "Hund")


def amend(card, sequence, rating, now):
    return amend_review(
        learner=card.owner, card_id=card.pk, sequence=sequence, rating=rating, now=now
    )


def test_cards_start_new_with_no_events(card):
    assert (card.status, card.box, card.due_on, card.events.count()) == ("new", 0, None, 0)


def test_a_review_logs_the_state_before_and_after(card, now):
    review(card, Rating.GOOD, now)
    card = review(card, Rating.GOOD, now + days(2))
    event = card.events.get(sequence=2)
    assert (event.state_before["memory"]["box"], event.state_after["memory"]["box"]) == (2, 3)
    assert (event.study_date, card.due_on) == (date(2026, 3, 4), date(2026, 3, 8))


@pytest.mark.parametrize(("hour", "due"), [(18, date(2026, 3, 4)), (19, date(2026, 3, 5))])
def test_the_day_turns_at_four_in_the_learners_zone(card, hour, due):
    card.owner.time_zone = "Asia/Tokyo"
    assert review(card, Rating.GOOD, datetime(2026, 3, 2, hour, 30, tzinfo=UTC)).due_on == due


def test_voiding_the_only_review_makes_the_card_new_and_keeps_the_log(card, now):
    review(card, Rating.GOOD, now)
    card = amend(card, 1, None, now)
    assert (card.status, card.first_day, card.events.count()) == ("new", None, 2)
    assert not card.tallies.exists()


def test_overturning_an_old_review_replays_those_after_it(card, now):
    review(card, Rating.AGAIN, now)
    assert review(card, Rating.GOOD, now + days(1)).box == 2
    assert amend(card, 1, Rating.GOOD, now + days(1)).box == 3
    assert standing_reviews(card) == [(date(2026, 3, 2), 3), (date(2026, 3, 3), 3)]


def test_suspending_keeps_the_schedule_and_resetting_drops_it(card, learner, now):
    review(card, Rating.GOOD, now)
    cards = Card.objects.filter(pk=card.pk)
    seen = []
    for change in (manual.suspend_cards, manual.resume_cards, manual.reset_cards):
        change(learner=learner, cards=cards, now=now)
        seen.append(cards.values_list("status", "box").get())
    assert seen == [("suspended", 2), ("active", 2), ("new", 0)]


def test_an_event_cannot_be_edited(card, now):
    review(card, Rating.GOOD, now)
    with pytest.raises(TypeError):
        card.events.get().save()


def test_verify_passes_until_a_card_is_tampered_with(card, now, capsys):
    review(card, Rating.GOOD, now)
    call_command("verify")
    Card.objects.filter(pk=card.pk).update(box=5)
    with pytest.raises(CommandError):
        call_command("verify")
    assert f"Card {card.uuid} differs from its log in: box." in capsys.readouterr().out
