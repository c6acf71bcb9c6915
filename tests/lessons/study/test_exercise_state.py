"""What the server keeps of an open exercise."""

import pytest
from django.urls import reverse

from apps.lessons.models import ExerciseState
from tests.lessons.study.playing import question, right_answer, start_only
from tests.lessons.world import make_lesson
from tests.sessions import answer


@pytest.fixture
def exercise(learner):
    return question(start_only(make_lesson(learner, hints="always"), "fill_blank"))


@pytest.fixture
def tell(learner_client, exercise):
    url = reverse("lessons:exercise_state", args=[exercise.uuid])
    return lambda **state: learner_client.post(url, state).status_code


@pytest.mark.parametrize("shown", [True, False])
def test_a_hint_counts_though_the_answer_does_not_mention_it(exercise, tell, shown):
    tell(hint_shown=shown)
    assert answer(exercise.session, right_answer(exercise)).hint_used is shown


def test_a_stale_page_takes_nothing_back(tell, now, time_machine):
    tell(hint_shown=True, clock_started=True, lines_revealed=3, missed_lines="2")
    time_machine.shift(20)
    tell(clock_started=True, lines_revealed=1)
    names = ("hint_shown", "clock_started_at", "lines_revealed", "missed_lines")
    assert ExerciseState.objects.values_list(*names).get() == (True, now, 3, "2")


@pytest.mark.parametrize("state", [{"lines_revealed": -1}, {"missed_lines": "two"}])
def test_nonsense_is_refused(tell, state):
    assert tell(**state) == 400
