from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.memory.schedulers import FSRS, Adaptive, Rating, Review, Signal

AT = datetime(2026, 1, 1, tzinfo=UTC)
ANSWERS = {
    "got": (Rating.GOOD, Signal.GOT_IT),
    "hint": (Rating.HARD, Signal.HINT_USED),
    "close": (Rating.HARD, Signal.STRUGGLED),
    "slow": (Rating.GOOD, Signal.STRUGGLED),
    "miss": (Rating.AGAIN, Signal.STRUGGLED),
}


def after(*answers, scheduler=None):
    state = None
    for day, answer in answers:
        rating, signal = ANSWERS[answer]
        state = (scheduler or Adaptive()).review(state, Review(rating, day, AT, signal))
    return state


def test_a_tidbit_is_in_learning_until_its_first_got_it():
    assert after((0, "hint"), (1, "slow"), (2, "hint")).phase == "learning"
    assert after((0, "miss"), (0, "got")).phase == "review"


@pytest.mark.parametrize(
    ("answer", "interval"), [("got", 8), ("hint", 4), ("slow", 2), ("miss", 2)]
)
def test_in_review_the_signal_sets_the_interval(answer, interval):
    state = after((0, "miss"), (0, "got"), (1, "got"), (3, "got"), (7, answer))
    assert (state.phase, Adaptive().standing(state).due_day) == ("review", 7 + interval)


def test_one_days_successes_neither_master_it_nor_lengthen_the_interval():
    state = after(*[(0, "got")] * 10)
    assert (state.phase, state.interval) == ("review", 1)


def test_success_on_three_days_hands_it_to_fsrs():
    answers = [(0, "got"), (1, "got"), (3, "got")]
    state = after(*answers)
    assert state.phase == "maintenance"
    assert Adaptive().standing(state) == FSRS().standing(after(*answers, scheduler=FSRS()))


@pytest.mark.parametrize("answer", ["close", "hint"])
def test_only_correct_answers_master_it(answer):
    assert after((0, "got"), *[(day, answer) for day in range(1, 9)]).phase == "review"


def test_a_mastered_tidbit_returns_to_review_when_its_success_falls():
    assert after((0, "got"), (1, "got"), (3, "got"), (20, "miss")).phase == "review"


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 400), st.sampled_from(list(ANSWERS))), min_size=1))
def test_it_is_never_due_before_its_last_review_and_never_leaves_the_rotation(answers):
    standing = Adaptive().standing(after(*answers))
    assert standing.due_day >= max(day for day, _ in answers)
    assert not standing.mastered
