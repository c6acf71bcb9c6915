"""What a learner does in a sitting of the course, beyond answering."""

from datetime import datetime

from django.db import transaction

from apps.accounts.locking import learner_lock
from apps.practice.models import Exercise, Session
from apps.practice.operations.answers import submit_answer, void_answer
from apps.practice.operations.sessions import (
    locked,
    return_to,
    start_session,
    withdraw_open_exercise,
)
from apps.practice.queries import unfinished_today
from apps.tracks.course import Course
from apps.tracks.models import Track
from apps.tracks.operations.course import add_to_course, note_seen, open_course

from .asking import example_for
from .ladder import Rung
from .planner import CoursePlanner, Options
from .questions import question_of

MORE_WORDS = 5


def start_sitting(*, track: Track, now: datetime, more: bool = False) -> Session:
    """Goes on with today's, if that is unfinished."""
    with learner_lock(track.owner_id):
        deck = open_course(track=track, now=now)
        session = unfinished_today(track.owner, now, kind=CoursePlanner.kind, deck=deck)
        if session and not more:
            return return_to(session=session, now=now)
        until = len(Course(track, now).begun_today) + MORE_WORDS if more else 0
        return start_session(
            learner=track.owner,
            kind=CoursePlanner.kind,
            deck=deck,
            reference=track.uuid,
            options=Options(until=until).model_dump(),
            now=now,
        )


def learn_word(*, session: Session, course: Course, word: str) -> None:
    """The word that was being taught gets its card. Any other was on a page that is out of date."""
    with locked(session):
        key, entry = course.key_of(word), course.next_word
        card = next((c for c in course.unasked if course.key_of(c.item.front) == key), None)
        if card is None and entry and course.key_of(entry.word) == key:
            card = add_to_course(course=course, entry=entry, example=example_for(course, entry))
        options = Options(**session.options)
        if card and str(card.uuid) not in options.taught:
            options.taught.append(str(card.uuid))
            _save(session, options)


def go_on_without_listening(*, session: Session) -> None:
    with locked(session):
        _save(session, Options(**session.options | {"can_listen": False}))
        if session.exercises.open().filter(type=Rung.DICTATION).exists():
            withdraw_open_exercise(session)


@transaction.atomic
def flag_example(*, exercise: Exercise, now: datetime) -> None:
    """Answered or not, it moves no card, and the word is asked in another sentence."""
    submit_answer(exercise=exercise, answer={"skipped": True}, now=now)
    void_answer(exercise=exercise, now=now)
    sentence = question_of(exercise).text
    note_seen(learner=exercise.session.owner, sentence=sentence, now=now, flagged=True)


def _save(session: Session, options: Options) -> None:
    session.options = options.model_dump()
    session.save(update_fields=["options"])
