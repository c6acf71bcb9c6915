"""A tidbit's own choices and rubric come before its lesson's."""

from dataclasses import replace

from apps.lessons.creation.stored import content_of
from apps.lessons.creation.writing import update_lesson
from tests.lessons.study.playing import question, start_only
from tests.lessons.world import TERMS, make_lesson
from tests.sessions import answer
from tests.worker import run_jobs


def lesson_with(learner, now, **fields):
    lesson = make_lesson(learner, TERMS)
    content = content_of(lesson)
    tidbits = (replace(content.tidbits[0], **fields), *content.tidbits[1:])
    update_lesson(lesson=lesson, content=replace(content, tidbits=tidbits), now=now)
    return lesson


def test_choices(learner, now):
    asked = question(start_only(lesson_with(learner, now, choices=("quark",)), "vocab_match"))
    assert sorted(choice["text"] for choice in asked.content["choices"]) == ["atom", "quark"]


def test_rubric(model, learner, now):
    session = start_only(lesson_with(learner, now, rubric="Mentions elements."), "explain_back")
    question(session)
    answer(session, {"answer": "It is the least bit of an element that there can be."})
    model.queue({"verdict": "correct", "note": "Yes."})
    run_jobs()
    assert model.requests[0].data["rubric"] == "Mentions elements."
