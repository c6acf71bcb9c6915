from django.utils import timezone

from apps.leitner.daily import DailyWorkload
from apps.leitner.days_off.operations import add_holiday
from apps.leitner.exams.operations import set_exam
from apps.leitner.operations import change_settings
from apps.memory.operations.policies import set_learner_options
from apps.search.operations import save_search
from tests.factories import days, make_deck
from tests.sessions import answer, current, start_review


def populate(learner):
    words = {"SECRET Hund": "SECRET dog", "SECRET Katze": "SECRET cat", "SECRET Maus": "mouse"}
    make_deck(learner, words, name="SECRET deck", ask_by="typed")
    set_learner_options(learner=learner, scheduler="leitner", now=timezone.now(), boxes=6)
    change_settings(learner=learner, daily_limit=30)
    session = start_review(learner)
    answer(session, {"answer": "SECRET cat"})
    current(session)
    now = timezone.now()
    day = learner.study_date(now) + days(30)
    add_holiday(learner=learner, first_day=day, last_day=day + days(2), now=now)
    search = save_search(owner=learner, name="SECRET exam", query="Maus is:new", now=now)
    set_exam(learner=learner, subject=search, day=day, daily_limit=50, now=now)
    assert DailyWorkload(learner, now).first == 1
