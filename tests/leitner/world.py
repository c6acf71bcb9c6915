from django.utils import timezone

from apps.leitner.operations import change_settings
from apps.memory.operations.policies import set_learner_options
from tests.factories import make_deck
from tests.sessions import answer, current, start_review


def populate(learner):
    words = {"SECRET Hund": "SECRET dog", "SECRET Katze": "SECRET cat", "SECRET Maus": "mouse"}
    make_deck(learner, words, name="SECRET deck", ask_by="typed")
    set_learner_options(learner=learner, scheduler="leitner", now=timezone.now(), boxes=6)
    change_settings(learner=learner, daily_limit=30)
    session = start_review(learner)
    answer(session, {"answer": "SECRET cat"})
    current(session)
