import pytest

from tests.drills.course import add_italian
from tests.drills.scripts import marks, writer_and
from tests.tracks.factories import make_area, make_track

CAFE = {"der Kaffee": "coffee", "trinken": "to drink", "der Tee": "tea", "die Milch": "milk"}


@pytest.fixture
def track(learner):
    """German, with one factor and four words."""
    track = make_track(learner, ["present"], language="de")
    make_area(track, CAFE, name="Café")
    return track


@pytest.fixture
def italian(learner, now, tmp_path):
    """A track with a pack and no bundle."""
    add_italian(tmp_path)
    return make_track(learner, language="it")


@pytest.fixture
def teacher(model):
    """A model that writes numbered sentences and finds every answer correct."""
    model.always(writer_and(marks()))
    return model
