"""Changes to a saved lesson's tidbits, and questions about its text."""

from dataclasses import replace
from datetime import datetime
from uuid import uuid4

from apps.content.models import BinEntry
from apps.lessons.models import Form, Lesson, Question
from apps.llm.operations import start_run

from .editing import with_tidbit, without
from .extracts import extracts
from .jobs.answers import ANSWER, Enquiry
from .revising.relocating import Relocation
from .revising.units import new_line, units_of
from .stored import binned_of, content_of
from .values import TidbitDraft
from .writing import locked_lesson, update_lesson


def save_tidbit(*, lesson: Lesson, tidbit: TidbitDraft, now: datetime) -> None:
    with locked_lesson(lesson) as lesson:
        update_lesson(lesson=lesson, content=with_tidbit(content_of(lesson), tidbit), now=now)


def delete_tidbit(*, lesson: Lesson, origin: str, now: datetime) -> BinEntry | None:
    with locked_lesson(lesson) as lesson:
        return update_lesson(lesson=lesson, content=without(content_of(lesson), {origin}), now=now)


def bring_back_line(*, lesson: Lesson, revision: int, start: int, now: datetime) -> str:
    """Returns the line, or "" if the current text has no dropped line that starts there."""
    with locked_lesson(lesson) as lesson:
        if lesson.form != Form.POEM or not lesson.revision or lesson.revision.number != revision:
            return ""
        poem = content_of(lesson)
        line = next((each for each in units_of(poem) if each.start == start), None)
        if line is None or any(tidbit.spans == line.spans for tidbit in poem.tidbits):
            return ""
        binned = (t for old in binned_of(lesson) for t in Relocation(old, poem).tidbits.values())
        tidbit = next((each for each in binned if each.spans == line.spans), None)
        tidbit = replace(tidbit or new_line(uuid4().hex, line, poem.text), stanza=line.stanza)
        update_lesson(lesson=lesson, content=with_tidbit(poem, tidbit), now=now)
    return line.text


def ask_lesson(*, lesson: Lesson, text: str, now: datetime) -> Question:
    """An empty question asks for a summary."""
    revision = lesson.revision
    assert revision
    enquiry = Enquiry(title=lesson.title, question=text, passages=[])
    enquiry.passages = extracts(revision.text, text, tokens=ANSWER.room_beside(enquiry))
    with locked_lesson(lesson) as lesson:
        return lesson.questions.create(
            revision=revision,
            text=text,
            from_extracts=enquiry.passages != [revision.text],
            run=start_run(job=ANSWER, data=enquiry, owner=lesson.deck.owner, now=now),
        )


def rename_lesson(*, lesson: Lesson, name: str, title: str, author: str) -> None:
    with locked_lesson(lesson) as lesson:
        lesson.deck.name, lesson.title, lesson.author = name, title, author
        lesson.deck.save(update_fields=["name"])
        lesson.save(update_fields=["title", "author"])
