"""Starting each kind of part. The last argument is the most that there is time for, or None."""

from datetime import datetime

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.drills.course.operations import start_sitting
from apps.drills.operations import start_test
from apps.leitner.operations import open_session
from apps.leitner.planners.review import DailyReview, Mode
from apps.lessons.study.operations import start_todays_part
from apps.practice.history import history_of
from apps.practice.models import Session
from apps.remediation.models import ErrorEpisode
from apps.remediation.operations.checking import open_check
from apps.tracks.course import Course
from apps.tracks.models import Track


def check(episode: ErrorEpisode, now: datetime, at_most: int | None) -> Session:
    return open_check(episode=episode, now=now)


def review(learner: Learner, now: datetime, at_most: int | None) -> Session:
    options = {"mode": Mode.USUAL.value}
    session = open_session(learner=learner, kind=DailyReview.kind, options=options, now=now)
    if at_most:
        session.options["at_most"] = len(history_of(session).card_ids) + at_most
        session.save(update_fields=["options"])
    return session


def course(course: Course, seconds_each: float, at_most: int | None) -> Session:
    """Its sitting is cut by time, as a count could part a new word from its second question."""
    session = start_sitting(track=course.track, now=course.now)
    allowed = at_most and history_of(session).seconds + round(seconds_each * at_most)
    session.budget_seconds = allowed or None
    session.save(update_fields=["budget_seconds"])
    return session


def lesson(deck: Deck, new: int, now: datetime, at_most: int | None) -> Session:
    return start_todays_part(lesson=deck.lesson, new=new, at_most=at_most, now=now)


def translations(track: Track, count: int, now: datetime, at_most: int | None) -> Session:
    return start_test(track=track, prompts=at_most or count, now=now)
