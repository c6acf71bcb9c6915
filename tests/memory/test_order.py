"""A card's state follows from when its answers were given, whenever they arrive."""

from datetime import date, timedelta
from random import Random
from uuid import UUID

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.memory.events import Event, Kind
from apps.memory.models import Card
from apps.memory.operations.log import CARD_FIELDS, append_events
from apps.memory.operations.policies import set_deck_policy, set_learner_options
from apps.memory.operations.reviews import amend_review, record_review
from apps.memory.schedulers import SCHEDULERS, Rating, Review
from apps.memory.verification import differences
from tests.factories import card_of, days, make_deck, review

GOOD = Rating.GOOD


@pytest.fixture
def deck(learner, now):
    deck = make_deck(learner, {"Hund": "dog"})
    Card.objects.update(uuid=UUID(int=7 << 100))  # The same fuzz in every run.
    return deck


@pytest.mark.parametrize(("scheduler", "wait"), [("leitner", 8), ("fibonacci", 2), ("fsrs", 28)])
@pytest.mark.parametrize("arrivals", [(0, 2, 6), (0, 6, 2), (6, 2, 0)])
def test_three_goods_wait_as_long_in_any_order(deck, learner, now, scheduler, wait, arrivals):
    set_deck_policy(deck=deck, scheduler=scheduler, now=now)
    for day in arrivals:
        card = review(card_of(learner, "Hund"), GOOD, now + days(day))
    assert card.interval == wait
    assert list(card.tallies.order_by("day").values_list("result", flat=True)) == [3, 1, 1]


def test_a_late_answer_does_not_lift_a_card_past_the_last_box(deck, learner, now):
    for day in (0, 6):
        review(card_of(learner, "Hund"), GOOD, now + days(day))
    set_learner_options(learner=learner, scheduler="leitner", now=now + days(7), boxes=3)
    card = review(card_of(learner, "Hund"), GOOD, now + days(2))
    assert (card.box, card.due_on) == (3, date(2026, 3, 12))
    set_learner_options(learner=learner, scheduler="leitner", now=now + days(8), boxes=5)
    assert list(differences(Card.objects.all())) == []


def test_verify_notices_a_state_that_follows_arrival(deck, learner, now):
    for day in (0, 6):
        by_arrival = review(card_of(learner, "Hund"), GOOD, now + days(day))
    review(by_arrival, GOOD, now + days(2))
    Card.objects.update(state=by_arrival.state)
    assert list(differences(Card.objects.all())) == [
        f"Card {by_arrival.uuid} differs from its log in: state."
    ]


HOURS = st.integers(0, 15).map(lambda step: step**2 * 7)
CORRECTIONS = st.lists(st.none() | st.sampled_from(Rating), max_size=2)
ANSWERS = st.lists(st.tuples(HOURS, st.sampled_from(Rating), CORRECTIONS), min_size=2, max_size=7)
NAMES = st.sampled_from(sorted(SCHEDULERS))


def happenings(answers, switches, imported, start):
    """Each is (time, kind, …). Two answers may be given at one moment, on two devices."""
    for number, (hours, rating, corrections) in enumerate(answers):
        at = start + timedelta(hours=hours)
        yield at, "answer", number, rating
        for minutes, correction in enumerate(corrections, 1):
            yield at + timedelta(minutes=10 * minutes + number), "correct", number, correction
    for minutes, (hours, name) in enumerate(switches, 40):
        yield start + timedelta(hours=hours, minutes=minutes), "switch", name
    if imported is not None:
        yield start + timedelta(hours=imported), "import"


def shuffled(in_order, rng):
    """The server does its own things in their order, and a correction follows its answer."""
    sent = [each for each in in_order if each[1] in ("answer", "correct")]
    arrivals = [each for each in in_order if each not in sent]
    for each in sorted(sent, key=lambda each: each[1]):
        answer = next(e for e in sent if e[1:3] == ("answer", each[2]))
        earliest = 0 if each == answer else arrivals.index(answer) + 1
        arrivals.insert(rng.randint(earliest, len(arrivals)), each)
    return arrivals


def outcome(deck, arrivals):
    learner, card_id, sequences = deck.owner, Card.objects.get().pk, {}
    with transaction.atomic():
        for at, *what in arrivals:
            about = {"learner": learner, "card_id": card_id, "now": at}
            match what:
                case "answer", number, rating:
                    card = record_review(rating=rating, answer=UUID(int=number + 1), **about)
                    sequences[number] = card.sequence
                case "correct", number, rating:
                    amend_review(sequence=sequences[number], rating=rating, **about)
                case "switch", name:
                    set_deck_policy(deck=deck, scheduler=name, now=at)
                case ["import"]:
                    card, day = Card.objects.get(), learner.study_day(at)
                    last = Review(GOOD, day, at)
                    state = card.policy.scheduler.adopt(last, due_day=day + 13, mastered=False)
                    append_events([(card, Event(Kind.IMPORT, at, day, data=vars(state)))])
        assert list(differences(Card.objects.all())) == []
        fields = set(CARD_FIELDS) - {"policy", "counted_for", "sequence", "last_at"}
        card = Card.objects.values(*fields).get()
        tallies = sorted(learner.tallies.values_list("day", "result"))
        transaction.set_rollback(True)
    return card, tallies


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    first=NAMES,
    answers=ANSWERS,
    switches=st.lists(st.tuples(HOURS, NAMES), max_size=3),
    imported=st.none() | HOURS,
    seed=st.integers(0, 1000),
)
def test_the_order_of_arrival_changes_nothing(deck, now, first, answers, switches, imported, seed):
    in_order = sorted(happenings(answers, switches, imported, now), key=lambda each: each[0])
    start = [(now - days(1), "switch", first)]
    late = shuffled(in_order, Random(seed))
    assert outcome(deck, start + late) == outcome(deck, start + in_order)
