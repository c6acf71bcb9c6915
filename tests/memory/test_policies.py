from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.memory.events import Event, Kind
from apps.memory.models import Card
from apps.memory.operations import manual
from apps.memory.operations.items import move_items
from apps.memory.operations.log import append_events
from apps.memory.operations.policies import set_deck_policy, set_learner_options
from apps.memory.operations.reviews import amend_review
from apps.memory.queries import cards_to_move, policy_of
from apps.memory.replay import with_policies
from apps.memory.schedulers import FSRS, Rating
from apps.memory.verification import differences
from tests.factories import card_of, days, make_deck, review
from tests.worker import run_jobs


@pytest.fixture
def deck(learner, now):
    """`Hund` is in box 5, last reviewed on 16 March."""
    deck = make_deck(learner)
    for day in (0, 2, 6, 14):
        review(card_of(learner, "Hund"), Rating.GOOD, now + days(day))
    return deck


def set_boxes(learner, boxes, now):
    set_learner_options(learner=learner, scheduler="leitner", now=now, boxes=boxes)


def test_more_boxes_change_nothing_at_once(deck, learner, now):
    before = card_of(learner, "Hund")
    set_boxes(learner, 7, now)
    after = card_of(learner, "Hund")
    assert (after.state, after.sequence) == (before.state, before.sequence)
    assert review(after, Rating.GOOD, now + days(30)).box == 6


def test_fewer_boxes_move_cards_down_in_every_deck_old_and_new(deck, learner, now):
    set_boxes(learner, 3, now + days(15))
    card = card_of(learner, "Hund")
    assert (card.box, card.due_on) == (3, date(2026, 3, 20))
    assert policy_of(make_deck(learner, {}, name="Later")).scheduler.boxes == 3


def test_new_intervals_apply_from_the_next_review(deck, learner, now):
    set_deck_policy(deck=deck, scheduler="leitner", now=now, intervals=[1, 2, 3, 4, 5])
    card = card_of(learner, "Hund")
    assert [card.interval, review(card, Rating.GOOD, now + days(30)).interval] == [16, 5]


def test_another_scheduler_replays_the_ratings(deck, learner, now):
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now + days(15))
    card = card_of(learner, "Hund")
    assert (card.memory.level, card.due_on) == (4, date(2026, 3, 19))
    assert card_of(learner, "Katze").sequence == 0


@pytest.mark.parametrize("scheduler", ["leitner", "fsrs", "decay", "adaptive"])
@pytest.mark.parametrize(("level", "days_left"), [(6, 5), (0, 0), (7, -30), (1, 40)])
def test_imported_levels_keep_their_due_dates_under_any_scheduler(
    learner, now, scheduler, level, days_left
):
    deck, today = make_deck(learner, scheduler="fibonacci"), learner.study_day(now)
    imported = {"level": level, "due": today + days_left, "rose": None, "errors": 0}
    append_events([(card_of(learner, "Hund"), Event(Kind.IMPORT, now, today, data=imported))])
    set_deck_policy(deck=deck, scheduler=scheduler, now=now)
    card = card_of(learner, "Hund")
    due_day = learner.study_day(card.due_at) if card.due_at else card.due_day
    assert (card.status, due_day) == ("active", today + days_left)
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now)
    assert card_of(learner, "Hund").state["memory"] == imported


def test_answers_since_an_import_build_on_it_under_another_scheduler(learner, now):
    deck, today = make_deck(learner, scheduler="fibonacci"), learner.study_day(now)
    event = Event(Kind.IMPORT, now - days(8), today - 8, data={"level": 6, "due": today})
    append_events([(card_of(learner, "Hund"), event)])
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    set_deck_policy(deck=deck, scheduler="leitner", now=now)
    assert (card_of(learner, "Hund").box, card_of(learner, "Hund").due_day) == (5, today + 16)


def test_state_imported_with_its_reviews_gives_way_to_them(deck, learner, now):
    state = {"box": 5, "reviewed": 739691, "due": 739791, "entered": 739691}
    event = Event(Kind.IMPORT, now + days(14), 739691, data=state)
    append_events([(card_of(learner, "Hund"), event)])
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now + days(15))
    assert card_of(learner, "Hund").due_on == date(2026, 3, 19)


def test_the_worker_finishes_a_large_deck(deck, learner, now, monkeypatch):
    monkeypatch.setattr("apps.memory.operations.policies.CARDS_A_BATCH", 0)
    monkeypatch.setattr("apps.memory.replay.EVENTS_PER_BATCH", 1)
    set_deck_policy(deck=deck, scheduler="fsrs", now=now)
    assert cards_to_move(deck).count() == 3
    run_jobs()
    assert cards_to_move(deck).count() == 0
    assert card_of(learner, "Hund").memory.stability > 10


SCHEDULERS = st.sampled_from(["leitner", "fibonacci", "fsrs"])
REVIEWS = st.tuples(st.just("review"), st.sampled_from(Rating), st.integers(-1, 20))
MANUAL = [manual.suspend_cards, manual.resume_cards, manual.reset_cards, manual.revive_cards]
IMPORTED = {
    "leitner": {"box": 6, "reviewed": 739670, "due": 739702, "entered": 739670},
    "fibonacci": {"level": 6, "due": 739680},
    "fsrs": {"stability": 40.0, "difficulty": 6.0, "reviewed": 739670, "due": 739710},
}
ACTIONS = st.one_of(
    REVIEWS,
    REVIEWS.map(tuple),
    st.tuples(st.just("amend"), st.none() | st.sampled_from(Rating), st.integers(0, 30)),
    st.tuples(st.just("switch"), SCHEDULERS),
    st.tuples(st.just("boxes"), st.integers(3, 6)),
    st.tuples(st.just("intervals"), st.lists(st.integers(1, 9), min_size=1, max_size=4)),
    st.tuples(st.just("retention"), st.sampled_from([0.8, 0.9, 0.95])),
    st.tuples(st.just("manual"), st.sampled_from(MANUAL)),
    st.tuples(st.just("fitted"), st.sampled_from([0.1, 0.3])),
    st.tuples(st.just("move"), SCHEDULERS),
    st.just(("import",)),
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(actions=st.lists(ACTIONS, min_size=8, max_size=30), detour=SCHEDULERS)
def test_after_any_history_state_is_the_replay_and_a_detour_changes_nothing(
    learner, now, actions, detour
):
    learner.items.all().delete()
    learner.decks.all().delete()
    learner.scheduler_defaults.all().delete()
    deck = make_deck(learner, {"Hund": "dog"})
    cards, reviews = Card.objects.all(), []
    for action in actions:
        match action:
            case ("review", rating, gap):
                now += days(gap)
                reviews.append(review(cards.get(), rating, now).sequence)
            case ("amend", rating, index) if reviews:
                target = reviews[index % len(reviews)]
                amend_review(
                    learner=learner, card_id=cards.get().pk, sequence=target, rating=rating, now=now
                )
            case ("switch", scheduler):
                set_deck_policy(deck=deck, scheduler=scheduler, now=now)
            case ("boxes", boxes):
                set_boxes(learner, boxes, now)
            case ("intervals", intervals):
                set_deck_policy(deck=deck, scheduler="leitner", now=now, intervals=intervals)
            case ("retention", retention):
                set_deck_policy(deck=deck, scheduler="fsrs", now=now, retention=retention)
            case ("manual", change):
                change(learner=learner, cards=cards, now=now)
            case ("fitted", decay):
                own = [*FSRS().parameters[:-1], decay]
                set_learner_options(learner=learner, scheduler="fsrs", now=now, parameters=own)
            case ("move", scheduler):
                deck = make_deck(learner, {}, name=f"After {deck.pk}", scheduler=scheduler)
                move_items(items=learner.items.all(), source=None, target=deck, now=now)
            case ("import",):
                [card] = with_policies(cards)
                state = IMPORTED[card.policy.scheduler_name]
                append_events([(card, Event(Kind.IMPORT, now, learner.study_day(now), data=state))])
        assert list(differences(cards)) == []

    before, home = cards.get().state, policy_of(deck).scheduler_name
    for scheduler in (detour, home):
        set_deck_policy(deck=deck, scheduler=scheduler, now=now)
    assert cards.get().state == before
