import pytest

from tests.api.programs import Miner, Script
from tests.factories import make_deck


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


@pytest.fixture
def script(learner, now):
    return Script(learner)


@pytest.fixture
def miner(learner, deck):
    return Miner(learner)
