"""What a learner does in Test Me, beyond answering."""

from datetime import datetime

from django.db import transaction

from apps.practice.grading import Grade
from apps.practice.models import Attempt, Exercise, Method, Session
from apps.practice.operations.answers import submit_answer, void_answer
from apps.practice.operations.judgements import settle_ungraded
from apps.practice.operations.sessions import start_session
from apps.tracks.models import Track
from apps.tracks.operations.course import note_seen

from .by_rule import rulings_by_learner
from .models import JournalEntry
from .planners import Options, TranslationPlanner
from .sentences.choosing import Way
from .translations import translation_of


def start_test(
    *,
    track: Track,
    now: datetime,
    minutes: int | None = None,
    prompts: int | None = None,
    way: Way = Way.BOTH,
) -> Session:
    return start_session(
        learner=track.owner,
        kind=TranslationPlanner.kind,
        reference=track.uuid,
        options=Options(way=way).model_dump(mode="json"),
        budget_seconds=minutes * 60 if minutes else None,
        budget_count=None if minutes else prompts,
        now=now,
    )


def use_built_in_sentences(*, session: Session) -> None:
    session.options["built_in"] = True
    session.save(update_fields=["options"])


def give_own_verdict(*, attempt: Attempt, is_right: bool, now: datetime) -> None:
    """The learner's answer to the one question. It settles every row that has no verdict yet."""
    rulings = rulings_by_learner(attempt, is_right=is_right)
    settle_ungraded(attempt=attempt, grade=Grade(rulings, Method.SELF), now=now)


@transaction.atomic
def flag_sentence(*, exercise: Exercise, now: datetime) -> None:
    """Answered or not, it moves no card and uses none of the session."""
    attempt = submit_answer(exercise=exercise, answer={"skipped": True}, now=now)
    void_answer(exercise=exercise, now=now)
    JournalEntry.objects.filter(attempt=attempt).update(flagged=True)
    sentence = translation_of(attempt).sentence
    note_seen(learner=exercise.session.owner, sentence=sentence, now=now, flagged=True)


def write_note(*, entry: JournalEntry, note: str) -> None:
    """An entry that is only a note goes when its text does."""
    entry.note = note
    if note or entry.attempt_id:
        entry.save(update_fields=["note", "search_text"])
    else:
        entry.delete()
