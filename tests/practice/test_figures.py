import pytest

from apps.practice.figures import Figures, percentage


def test_close_is_not_right_and_ungraded_is_in_no_percentage():
    figures = Figures.of(["correct", "close", "wrong", "wrong", "ungraded", "not_tested"])
    assert figures == Figures(right=1, close=1, wrong=2, ungraded=1)
    assert (figures.graded, figures.percent_right) == (4, 25)


def test_nothing_graded_has_no_percentage():
    assert Figures.of(["ungraded", "not_tested"]).percent_right is None


@pytest.mark.parametrize(
    ("part", "whole", "shown"), [(999, 1000, 99), (1, 1000, 1), (0, 3, 0), (3, 3, 100), (2, 3, 67)]
)
def test_rounding_never_claims_all_or_none(part, whole, shown):
    assert percentage(part, whole) == shown
