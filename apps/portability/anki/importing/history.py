"""Anki's review log and a card's standing there, as events of Mnemo's log."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, ValidationError

from apps.accounts.days import day_start, study_date
from apps.memory.events import Entry, Event, Kind, ordered
from apps.memory.folding import CardState
from apps.memory.schedulers import Rating
from apps.memory.schedulers.fsrs import FSRSState

from ..records import SUSPENDED_QUEUE, AnkiCard, LogKind, LogRow, Stage

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
SECONDS_FROM = 1_000_000_000  # A due value from here on is a time, and not a number of days.
LONGEST_INTERVAL = 36_500
LONGEST_ANSWER_MS = 3_600_000
RATINGS = {rating.value: rating for rating in Rating}
SUSPENDED_IN_ANKI = "It was suspended in Anki."


class Memory(BaseModel):
    """What FSRS in Anki knows of a card, if it was in use."""

    s: float | None = Field(default=None, ge=0.001, le=LONGEST_INTERVAL)
    d: float | None = Field(default=None, ge=1, le=10)
    dr: float | None = Field(default=None, gt=0, lt=1)

    @classmethod
    def of(cls, card: AnkiCard) -> "Memory":
        with suppress(ValidationError):
            return cls.model_validate_json(card.data or "{}")
        return cls()


@dataclass(frozen=True)
class Calendar:
    zone: ZoneInfo
    first_date: date
    now: datetime

    @cached_property
    def today(self) -> int:
        return self.day_of(self.now)

    def day_of(self, moment: datetime) -> int:
        return study_date(moment, self.zone).toordinal()

    def due_day(self, card: AnkiCard) -> int:
        if SECONDS_FROM <= card.due < 10 * SECONDS_FROM:
            day = self.day_of(EPOCH + timedelta(seconds=card.due))
        else:
            day = self.first_date.toordinal() + card.due
        return day if abs(day - self.today) <= LONGEST_INTERVAL else self.today

    def events(self, rows: Sequence[LogRow]) -> list[Event]:
        """Answers and resets. Cramming and changes of date left the card's memory as it was."""
        events, latest = [], self._latest_time
        for time, button, ease, duration, kind in rows:
            if not 0 < time <= latest:
                continue
            at = EPOCH + time * MILLISECOND
            if button in RATINGS and (ease or kind != LogKind.FILTERED):
                took = duration if 0 < duration <= LONGEST_ANSWER_MS else None
                events.append(Event(Kind.REVIEW, at, self.day_of(at), RATINGS[button], None, took))
            elif kind == LogKind.MANUAL and not ease:
                events.append(Event(Kind.RESET, at, self.day_of(at)))
        return events

    @cached_property
    def _latest_time(self) -> int:
        return milliseconds(self.now + timedelta(days=1))


@dataclass
class Known:
    """What a card's log here says that an import must respect."""

    times: set[int] = field(default_factory=set)
    """Of its answers and resets, in milliseconds."""
    imported_due: int | None = None
    imported_at: datetime = EPOCH
    suspended_by_import: bool = False

    @classmethod
    def from_log(cls, log: Sequence[Entry]) -> "Known":
        known = cls()
        for event in (entry.event for entry in ordered(log)):
            if event.kind in (Kind.REVIEW, Kind.RESET) and not event.data:
                known.times.add(milliseconds(event.at))
            elif event.kind == Kind.IMPORT and event.data:
                known.imported_due, known.imported_at = event.data.get("due"), event.at
            elif event.kind in (Kind.SUSPEND, Kind.RESUME) and "imported" in (event.data or {}):
                known.suspended_by_import = event.kind == Kind.SUSPEND
        return known

    def later(self, events: list[Event]) -> list[Event]:
        """An export may have moved a time on, to keep it unique."""
        if not self.times:
            return events
        last = max(self.times) + 1000
        return [event for event in events if milliseconds(event.at) > last]

    def count_lacking(self, events: list[Event]) -> int:
        return sum(milliseconds(event.at) not in self.times for event in events)

    def is_ahead_of(self, events: list[Event]) -> bool:
        return max(self.times, default=0) > (milliseconds(events[-1].at) if events else 0)


def milliseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def past_moment(time: int, now: datetime) -> datetime:
    """From milliseconds. Some programs write a count, or nothing, where Anki has a time."""
    return EPOCH + time * MILLISECOND if SECONDS_FROM * 1000 < time < milliseconds(now) else now


def schedule_events(
    card: AnkiCard, state: CardState, known: Known, calendar: Calendar, news: Sequence[Event]
) -> list[Event]:
    """Gives a card the due day that it has in Anki. `state` is what its answers led to."""
    now, today = calendar.now, calendar.today
    if card.stage == Stage.NEW:
        return [Event(Kind.RESET, now, today, data={"imported": True})] if state.memory else []
    due, interval = calendar.due_day(card), min(max(card.interval, 0), LONGEST_INTERVAL)
    reviewed = state.last_day or min(due - interval, today)
    theirs, replayed = Memory.of(card), state.memory or {}
    if not news and due in (known.imported_due, replayed.get("due")):
        return []
    memory = FSRSState(
        stability=theirs.s or replayed.get("stability") or max(float(interval), 0.5),
        difficulty=theirs.d or replayed.get("difficulty") or _difficulty(card.ease or 2500),
        reviewed=reviewed,
        due=due,
    )
    # Dated at its last review, so that an answer given here since then comes after it.
    answers = [event.at for event in news[-1:]]
    if known.times:
        answers.append(EPOCH + (max(known.times) + 1) * MILLISECOND)
    last = max(answers, default=day_start(date.fromordinal(reviewed), calendar.zone))
    at = max(last, known.imported_at)
    return [Event(Kind.IMPORT, at, calendar.day_of(at), data=vars(memory))]


def suspension_events(
    card: AnkiCard | None, problem: str, known: Known, calendar: Calendar
) -> list[Event]:
    """Only a change since the last import counts, so what the learner did here in between stays."""
    reason = problem or (SUSPENDED_IN_ANKI if card and card.queue == SUSPENDED_QUEUE else "")
    if bool(reason) == known.suspended_by_import or not (card or reason):
        return []
    kind = Kind.SUSPEND if reason else Kind.RESUME
    return [Event(kind, calendar.now, calendar.today, data={"imported": True, "reason": reason})]


def _difficulty(ease: int) -> float:
    """Anki's starting ease of 250% is a middling 5, and its lowest, 130%, is the hardest."""
    return round(min(max(5 + (2500 - ease) / 240, 1), 10), 2)
