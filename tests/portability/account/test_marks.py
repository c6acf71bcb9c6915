from datetime import date

import pytest

from apps.portability.outcomes import UnusableFileError
from tests.factories import make_deck
from tests.portability.account.files import export, restore

TOMORROW = date(2026, 3, 3).toordinal()


def test_flags_and_burials_travel(learner, other_learner, now):
    make_deck(learner, {"Hund": "dog"})
    learner.cards.update(flag=5, buried_until=TOMORROW)
    restore(other_learner, export(learner))
    assert list(other_learner.cards.values_list("flag", "buried_until")) == [(5, TOMORROW)]


@pytest.mark.parametrize("fields", [{"flag": 8}, {"buried_until": -1}, {"buried_until": 2**30}])
def test_an_impossible_flag_or_day_is_refused(learner, other_learner, now, fields):
    make_deck(learner, {"Hund": "dog"})
    learner.cards.update(**fields)
    with pytest.raises(UnusableFileError, match=r"flag|buried"):
        restore(other_learner, export(learner))
