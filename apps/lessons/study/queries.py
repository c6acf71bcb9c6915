"""Where a lesson and its tidbits stand."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.schedulers.adaptive import RECENT_ATTEMPTS, Adaptive, AdaptiveState, Phase
from apps.practice.figures import GRADED, Figures
from apps.practice.models import Judgement, Verdict

from ..creation.lines import Line, sections_in
from ..creation.sections import Section
from ..exercises.syllabus import servable_cards
from ..models import Lesson

RECENT_SIGNALS = 5
COUNTED = ("policy__scheduler_name", "state", "due_day", "buried_until", "first_day", "last_day")
NEW_PER_DAY = 5
"""What Study brings of a lesson. Its own sessions have no such limit."""
SIGNAL_LABELS = {
    "got_it": "Got it",
    "hint_used": "Used a hint",
    "struggled": "Struggled",
    "skipped": "Skipped",
}


@dataclass(frozen=True)
class TidbitRecord:
    """What the learner's attempts say of one tidbit."""

    phase: Phase
    figures: Figures
    success_rate: float | None
    """The share of its recent attempts that were right, from 0 to 1."""
    signals: list[str]
    """The most recent, the oldest first."""
    due_on: date | None
    last_seen: datetime | None
    """When it was last answered or read. Skipping it is neither."""

    @property
    def phase_label(self) -> str:
        if not self.figures.graded:
            return "New"
        return "Mastered" if self.phase == Phase.MAINTENANCE else self.phase.title()

    @property
    def labelled_signals(self) -> list[tuple[str, str]]:
        return [(signal, SIGNAL_LABELS[signal]) for signal in self.signals]


@dataclass
class LessonProgress:
    total: int = 0
    new: int = 0
    learning: int = 0
    review: int = 0
    mastered: int = 0
    buried: int = 0
    due: int = 0
    waiting: int = 0
    """Those of the due that have had no answer today."""
    ready: int = 0
    """Those of the new that are not buried."""
    begun_today: int = 0
    latest_due_day: int = 0
    """The last study day on which any of what is due fell due."""
    next_due: date | None = None
    """The first later day on which something falls due."""

    @property
    def percent(self) -> int:
        """Each tidbit counts a third for every phase that it has reached."""
        thirds = self.learning + 2 * self.review + 3 * self.mastered
        return 100 * thirds // (3 * self.total) if self.total else 0

    @property
    def new_today(self) -> int:
        return min(self.ready, max(NEW_PER_DAY - self.begun_today, 0))

    def count(self, today: int, scheduler: str, state: Any, *days: int | None) -> None:
        """Adds a card, by its `COUNTED` fields."""
        due_day, buried_until, first_day, last_day = days
        self.begun_today += (first_day or 0) >= today
        self.total += 1
        self.buried += (buried_until or 0) > today
        if due_day is None:
            self.new += 1
            self.ready += (buried_until or 0) <= today
            return
        phase = AdaptiveState(**state["memory"]).phase if scheduler == Adaptive.name else None
        self.mastered += phase == Phase.MAINTENANCE
        self.review += phase == Phase.REVIEW
        self.learning += phase in (Phase.LEARNING, None)
        due_day = max(due_day, buried_until or 0)
        if due_day <= today:
            self.due += 1
            self.waiting += (last_day or 0) < today
            self.latest_due_day = max(self.latest_due_day, due_day)
        else:
            self.next_due = min(self.next_due or date.max, date.fromordinal(due_day))


def phase_of(card: Card) -> Phase:
    memory = card.memory
    return memory.phase if isinstance(memory, AdaptiveState) else Phase.LEARNING


def tidbit_records(lesson: Lesson) -> dict[int, TidbitRecord]:
    """The record of each of the lesson's tidbits, by item id, in two queries."""
    cards = Card.objects.in_deck(lesson.deck).select_related("policy")
    judgements = (
        Judgement.objects.filter(card__item__entries__deck=lesson.deck, superseded=False)
        .filter(attempt__exercise__session__moves_cards=True)
        .exclude(verdict=Verdict.UNGRADED)
        .order_by("attempt__answered_at", "id")
        .values_list("card", "verdict", "signal", "attempt__skipped", "attempt__answered_at")
    )
    results, signals, seen = defaultdict(list), defaultdict(list), {}
    for card_id, verdict, signal, skipped, answered_at in judgements:
        if verdict in GRADED:
            results[card_id].append(verdict)
        if signal and (skipped or verdict in GRADED):
            signals[card_id].append(signal)
        if not skipped:
            seen[card_id] = answered_at

    def record(card: Card) -> TidbitRecord:
        recent = results[card.pk][-RECENT_ATTEMPTS:]
        return TidbitRecord(
            phase=phase_of(card),
            figures=Figures.of(results[card.pk]),
            success_rate=recent.count(Verdict.CORRECT) / len(recent) if recent else None,
            signals=signals[card.pk][-RECENT_SIGNALS:],
            due_on=card.due_on and max(card.due_on, date.fromordinal(card.buried_until or 1)),
            last_seen=seen.get(card.pk),
        )

    return {card.item_id: record(card) for card in cards}


def lesson_progress(
    learner: Learner, now: datetime, lesson: Lesson | None = None
) -> defaultdict[int, LessonProgress]:
    """The progress of all the learner's lessons, or of one, by deck id."""
    day = learner.study_day(now)
    # Read first: as a subquery, just after a large import, PostgreSQL joined every card instead.
    lesson_decks = learner.decks.filter(kind=Deck.Kind.LESSON).values_list("id", flat=True)
    decks = [lesson.deck_id] if lesson else list(lesson_decks)
    found: defaultdict[int, LessonProgress] = defaultdict(LessonProgress)
    if not decks:
        return found
    for deck_id, *card in servable_cards(decks).values_list("item__entries__deck", *COUNTED):
        found[deck_id].count(day, *card)
    return found


def section_progress(
    lesson: Lesson, lines: list[Line], now: datetime
) -> list[tuple[Section, LessonProgress]]:
    found = [(section, LessonProgress()) for section in sections_in(lesson, lines)]
    by_item = {lines[at].item_id: progress for each, progress in found for at in each.indexes}
    if found:
        day = lesson.deck.owner.study_day(now)
        for item_id, *card in servable_cards([lesson.deck]).values_list("item", *COUNTED):
            by_item.get(item_id, LessonProgress()).count(day, *card)
    return found
