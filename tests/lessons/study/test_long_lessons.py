"""An exercise reads the tidbits that it needs, and not the whole lesson."""

import pytest
from django.db.models.signals import post_init

from apps.lessons.exercises.syllabus import Syllabus
from apps.memory.models import Card
from apps.memory.operations.manual import suspend_cards
from tests.lessons.study.playing import question, start_only
from tests.lessons.world import POEM, PROSE, TERMS, make_lesson


@pytest.fixture
def cards_read():
    read = []

    def note(instance, **_):
        read.append(instance.pk)

    post_init.connect(note, Card)
    yield read
    post_init.disconnect(note, Card)


def test_an_exercise_reads_few_of_a_long_lessons_cards(learner, now, cards_read):
    text = "\n".join(f"term{number} - the meaning numbered {number}" for number in range(150))
    session = start_only(make_lesson(learner, text, form="list"), "vocab_match")
    cards_read.clear()
    assert question(session).type == "vocab_match"
    assert len(set(cards_read)) < 50


@pytest.mark.parametrize("text", [POEM, PROSE, TERMS])
def test_tidbits_read_one_by_one_are_those_read_all_at_once(learner, now, text):
    lesson = make_lesson(learner, text)
    second = Syllabus(lesson).points[1]
    suspend_cards(learner=learner, cards=Card.objects.filter(pk=second.card.pk), now=now)
    whole = Syllabus(lesson)
    assert Syllabus(lesson).by_key([second.key]) == {}
    for point in whole.points:
        assert Syllabus(lesson).by_key([point.key]) == {point.key: point}
        assert Syllabus(lesson).prerequisites(point) == whole.prerequisites(point)
        assert Syllabus(lesson).passage(point) == whole.passage(point)
        near = [each for each in whole.points if abs(each.index - point.index) <= 2]
        assert Syllabus(lesson).near(point, 2) == near
