"""A dropped line has no item at all here, as after the bin is emptied."""

import pytest
from django.urls import reverse

from apps.lessons.creation.editing import without
from apps.lessons.creation.writing import write_lesson
from apps.lessons.exercises.fields import field_of
from apps.lessons.exercises.syllabus import Syllabus
from tests.lessons.study.playing import play, question, start_only, verdicts
from tests.lessons.world import POEM, content_for
from tests.sessions import answer, current

LINES = [line for line in POEM.splitlines()[3:] if line]


@pytest.fixture
def poem(learner, now):
    def poem(*dropped):
        content = content_for(POEM)
        content = without(content, [content.tidbits[index].origin for index in dropped])
        return write_lesson(owner=learner, name="Hope", content=content, now=now, goal="verbatim")

    return poem


def shown(client, session):
    return client.get(session.get_absolute_url()).text


def test_next_line_leads_in_with_the_line_before_even_if_dropped(poem):
    syllabus = Syllabus(poem(0, 2, 7))

    asked = {point.item.back: syllabus.lead_in(point) for point in syllabus.points}

    assert asked == {LINES[index]: LINES[index - 1] for index in (1, 3, 4, 5, 6)}
    assert field_of("passage", syllabus.points[0], syllabus) == "\n".join(LINES[:4])


def test_connecting_lines_links_each_to_the_true_line_before(poem):
    lesson = poem(1, 4)
    play(start_only(lesson, "recite"))

    attempts = play(start_only(lesson, "concept_connect"))

    parts = [part for attempt in attempts for part in attempt.exercise.content["parts"]]
    assert {LINES.index(p["prompt"]) - LINES.index(p["answer"]) for p in parts} == {1}
    assert LINES[2] in {part["prompt"] for part in parts}


def test_the_introduction_and_the_lessons_page_show_the_whole_stanza(learner_client, poem):
    lesson = poem(0, 2)
    session = start_only(lesson, "line_prompt")
    reading = shown(learner_client, session).partition("Show source")[0]
    page = learner_client.get(reverse("lessons:lesson", args=[lesson.deck.uuid])).text

    for text in (reading, page):
        assert sorted(LINES[:4], key=text.index) == LINES[:4]
    assert (reading.count("Not tested"), page.count(">Bring back<")) == (2, 2)
    assert len(current(session).content["parts"]) == 2


@pytest.mark.parametrize("template", ["stanza_reconstruct", "cold_open", "recite"])
def test_a_dropped_line_is_shown_and_not_marked(learner_client, poem, template):
    session = start_only(poem(1, 5), template)
    exercise = question(session)

    card = shown(learner_client, session).partition("Show source")[0]

    assert LINES[1] in card
    assert LINES[1] not in [part["answer"] for part in exercise.content["parts"]]
    assert set(verdicts(play(session)[0])) == {"correct"}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ((0, 1, 2, 3), ["correct", "correct", "correct"]),
        ((0, 2, 3), ["correct", "correct", "correct"]),
        ((0, 1, 3), ["correct", "wrong", "correct"]),
    ],
)
def test_from_memory_the_cue_may_be_typed_or_left_out(poem, typed, expected):
    session = start_only(poem(1), "cold_open")
    question(session)

    attempt = answer(session, {"answer": "\n".join(LINES[index] for index in typed)})

    assert verdicts(attempt) == expected
