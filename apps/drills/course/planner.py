from collections import Counter
from datetime import datetime
from random import Random
from typing import Any

from pydantic import BaseModel

from apps.memory.models import Card
from apps.memory.seeds import seed_of
from apps.practice.history import History
from apps.practice.models import Session, Verdict
from apps.practice.planning import ANSWERS_BEFORE_A_MISS_RETURNS, Plan, Planner, Progress, Waiting
from apps.tracks.course import Course
from apps.tracks.operations.course import start_spot_check

from .asking import entry_of, plan_for, question_on

WORDS_TAUGHT_AHEAD = 3
"""So that two other things come between a word's teaching and its first question."""
MAX_TURNS_PER_CARD = 4


class Options(BaseModel):
    can_listen: bool = True
    taught: list[str] = []
    """The UUIDs of the cards that this sitting has taught."""
    until: int = 0
    """For a learner who asked for more than the day allows: how many words today in all."""


def course_of(session: Session, now: datetime) -> Course | None:
    tracks = session.owner.tracks
    track = tracks.filter(uuid=session.reference).first() if session.reference else None
    return Course(track, now) if track else None


class CoursePlanner(Planner):
    """Due words, then spot checks, then new words, each asked twice. Its `reference` is a track."""

    kind = "course"
    summary_template = "drills/course/_summary.html"
    needs_deck = True

    def title(self, session: Session) -> str:
        return str(session.deck)

    def next(self, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
        course, options = course_of(session, now), Options(**session.options)
        if course is None:
            return None
        rng = Random(f"{seed_of(session.uuid)}:{history.next_position}")
        due = course.due_cards.exclude(id__in=history.card_ids).most_overdue_first(course.day)
        found = (
            _missed(course, history, gap=ANSWERS_BEFORE_A_MISS_RETURNS)
            or due.for_asking().first()
            or _spot_check(course, rng)
            or _new_word(course, options)
            or _second_turn(course, history)
            or _missed(course, history, gap=0)
        )
        if isinstance(found, Card):
            return plan_for(course, found, can_listen=options.can_listen, rng=rng)
        return found

    def expected(self, session: Session, history: History, now: datetime) -> int:
        course = course_of(session, now)
        if course is None:
            return 0
        course.allowance = _allowance(course, Options(**session.options))
        return questions_left(course)

    def progress(self, session: Session, history: History) -> Progress:
        done = sum(turn.verdict != Verdict.WRONG for turn in history.first_answers)
        left = 0 if session.ended_at else max(session.expected - done, 0)
        return Progress(done, done + max(left, bool(history.open_exercise_id)))

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        return {"course": course_of(session, now)}


def questions_left(course: Course) -> int:
    """A new word is asked twice."""
    return course.due + course.checks + 2 * course.new + len(_asked_once(course))


def _missed(course: Course, history: History, *, gap: int) -> Card | None:
    turns = Counter(turn.card_id for turn in history.turns)
    ids = [pk for pk in history.outstanding_misses(gap=gap) if turns[pk] < MAX_TURNS_PER_CARD]
    cards = course.askable.in_rotation().for_asking().in_bulk(ids) if ids else {}
    return next((cards[pk] for pk in ids if pk in cards), None)


def _spot_check(course: Course, rng: Random) -> Card | None:
    if begun := next(filter(course.is_check, course.askable.new().for_asking()), None):
        return begun
    return start_spot_check(course=course, rng=rng) if course.checks else None


def _allowance(course: Course, options: Options) -> int:
    return max(course.allowance, options.until - len(course.begun_today))


def _new_word(course: Course, options: Options) -> Card | Waiting | None:
    taught = [card for card in course.unasked if str(card.uuid) in options.taught]
    card = next((each for each in course.unasked if each not in taught), None)
    room = max(_allowance(course, options), course.room_for_own if card else 0)
    if len(taught) < min(WORDS_TAUGHT_AHEAD, room):
        entry = entry_of(course, card) if card else course.next_word
        if card or entry:
            context = {"question": question_on(course, entry, card), "entry": entry}
            return Waiting("drills/course/_teaching.html", context)
    return next(iter(taught), None)


def _asked_once(course: Course) -> list[Card]:
    cards = (card for card in course.begun_today if card.status == Card.Status.ACTIVE)
    return [card for card in cards if card.reviews == 1 and not card.is_buried(course.day)]


def _second_turn(course: Course, history: History) -> Card | None:
    """One that was missed has had its second turn promised already."""
    turns = Counter(turn.card_id for turn in history.turns)
    waiting = history.outstanding_misses()
    return next((c for c in _asked_once(course) if turns[c.pk] < 2 and c.pk not in waiting), None)


PLANNERS = [CoursePlanner()]
