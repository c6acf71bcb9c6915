"""All that is waiting today, in the order in which Study takes it. Nothing here is stored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil

from apps.accounts.days import day_start
from apps.content.models import Deck
from apps.drills.course.planner import questions_left
from apps.drills.planners import TranslationPlanner
from apps.practice.models import Attempt, Session
from apps.remediation.queries import probes_due

from ..outlook import Outlook
from . import starting

SECONDS = {"check": 15, "review": 8, "new": 15, "word": 15, "teaching": 15, "lesson": 25}
SECONDS |= {"translation": 45}
"""What one of each is taken to need, with its share of second tries."""
TRANSLATIONS_PER_DAY = 5


@dataclass(frozen=True)
class Part:
    key: str
    label: str
    count: int
    seconds: int
    start: Callable[[int | None], Session]
    """Given the most that there is time for, or None."""

    def as_many_as_fit(self, seconds: int) -> int:
        return min(self.count, seconds * self.count // self.seconds)


@dataclass(frozen=True)
class Plan:
    parts: list[Part]

    @property
    def count(self) -> int:
        return sum(part.count for part in self.parts)

    @property
    def minutes(self) -> int:
        return ceil(sum(part.seconds for part in self.parts) / 60)

    @property
    def shares(self) -> dict[str, int]:
        """By label."""
        counts: dict[str, int] = {}
        for part in self.parts:
            counts[part.label] = counts.get(part.label, 0) + part.count
        return counts


def plan_for(outlook: Outlook) -> Plan:
    """A day off has only what the daily review allows on one."""
    if outlook.workload.is_day_off:
        return Plan([part for part in _review(outlook) if part.count])
    assigned, lessons = _lessons(outlook)
    parts = (*_checks(outlook), *assigned, *_review(outlook), *_courses(outlook), *lessons)
    return Plan([part for part in (*parts, *_translations(outlook)) if part.count])


def _checks(outlook: Outlook) -> Iterator[Part]:
    if outlook.learner.episodes.filter(probe_due__isnull=False).exists():
        for episode in probes_due(outlook.learner, outlook.now):
            start = partial(starting.check, episode, outlook.now)
            yield Part(f"check {episode.uuid}", "Checks", 1, SECONDS["check"], start)


def _review(outlook: Outlook) -> Iterator[Part]:
    """It asks the cards of assignments and exams first."""
    workload = outlook.workload
    due = min(workload.due_items, workload.reviews_left)
    new = outlook.intake.count if due == workload.due_items else 0
    first_new = sum(card.is_new for card in workload.first_cards.values())
    seconds = (workload.first - first_new + due) * SECONDS["review"]
    seconds += (first_new + new) * SECONDS["new"]
    has_assigned = any(each.exam.assignment and each.left for each in workload.shares_in_review)
    label = ("Assignments and decks" if due + new else "Assignments") if has_assigned else "Decks"
    start = partial(starting.review, outlook.learner, outlook.now)
    yield Part("review", label, workload.first + due + new, seconds, start)


def _courses(outlook: Outlook) -> Iterator[Part]:
    for course in (each.course for each in outlook.tracks if each.course.deck):
        count, track = questions_left(course), course.track
        seconds = count * SECONDS["word"] + course.new * SECONDS["teaching"]
        start = partial(starting.course, course, seconds / max(count, 1))
        yield Part(f"course {track.uuid}", track.language_name, count, seconds, start)


def _lessons(outlook: Outlook) -> tuple[list[Part], list[Part]]:
    """Those that are assigned, and the others."""
    assigned: list[Part] = []
    others: list[Part] = []
    shares = {each.exam.deck_id: each for each in outlook.workload.shares if each.exam.is_on_lesson}
    decks = outlook.learner.decks.filter(kind=Deck.Kind.LESSON, paused=False).order_by("id")
    for deck in decks if outlook.lessons else ():
        progress, share = outlook.lessons[deck.pk], shares.get(deck.pk)
        count = (share.left if share else 0) or progress.waiting + progress.new_today
        start = partial(starting.lesson, deck, progress.new_today, outlook.now)
        part = Part(f"lesson {deck.uuid}", deck.name, count, count * SECONDS["lesson"], start)
        (assigned if share and share.exam.assignment else others).append(part)
    return assigned, others


def _translations(outlook: Outlook) -> Iterator[Part]:
    """For grammar. A language's words are in the daily review already."""
    learner = outlook.learner
    today = day_start(learner.study_date(outlook.now), learner.zone)
    for overview in outlook.tracks:
        records = (row.record for row in overview.factors if not row.record.is_buried)
        if not (waiting := sum(each.is_due or not each.attempts for each in records)):
            continue
        track = overview.track
        sessions = learner.sessions.filter(
            kind=TranslationPlanner.kind, reference=track.uuid, started_at__gte=today
        )
        done = Attempt.objects.filter(exercise__session__in=sessions, undone=False).count()
        count = max(min(waiting, TRANSLATIONS_PER_DAY - done), 0)
        start = partial(starting.translations, track, count, outlook.now)
        label = f"{track.language_name} sentences"
        yield Part(f"track {track.uuid}", label, count, count * SECONDS["translation"], start)
