"""Anki's review log and a card's standing there, as events of Mnemo's log."""

from bisect import bisect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, ValidationError

from apps.accounts.days import day_start, study_date
from apps.memory.events import Entry, Event, Kind, ordered
from apps.memory.operations.history import History
from apps.memory.schedulers import FSRS, Rating, Review
from apps.memory.schedulers.fsrs import FSRSState

from ..limits import MAX_REVIEWS
from ..records import AnkiCard, LogKind, LogRow, Stage

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
SECONDS_FROM = 1_000_000_000  # A due value from here on is a time, and not a number of days.
LONGEST_INTERVAL = 36_500
LONGEST_ANSWER_MS = 3_600_000
QUARTER_HOUR_MS = 900_000
RATINGS = {rating.value: rating for rating in Rating}
MAX_MOVE_MS = MAX_REVIEWS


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
            at, day = EPOCH + time * MILLISECOND, self._day_in(time // QUARTER_HOUR_MS)
            if button in RATINGS and (ease or kind != LogKind.FILTERED):
                took = duration if 0 < duration <= LONGEST_ANSWER_MS else None
                events.append(Event(Kind.REVIEW, at, day, RATINGS[button], None, took))
            elif kind == LogKind.MANUAL and not ease:
                events.append(Event(Kind.RESET, at, day))
        return events

    @cached_property
    def _day_in(self) -> Callable[[int], int]:
        """By the quarter of an hour, since in every time zone a day begins at the start of one."""
        return lru_cache(maxsize=20_000)(
            lambda quarter: self.day_of(EPOCH + quarter * QUARTER_HOUR_MS * MILLISECOND)
        )

    @cached_property
    def _latest_time(self) -> int:
        return milliseconds(self.now + timedelta(days=1))


@dataclass
class Known:
    """What a card's log here says that an import must respect."""

    times: set[int] = field(default_factory=set)
    """Of its answers and resets, in milliseconds."""
    former_times: set[int] = field(default_factory=set)
    """Those that a corrected clock has replaced."""
    imported_due: int | None = None
    imported_at: datetime = EPOCH
    suspended_because: str = ""
    """Why an import last suspended it, unless one has resumed it since."""

    @classmethod
    def from_log(cls, log: Sequence[Entry]) -> "Known":
        known, as_logged = cls(), {entry.sequence: entry.event for entry in log}
        for entry in ordered(log):
            event, logged = entry.event, as_logged[entry.sequence]
            if logged.kind in (Kind.REVIEW, Kind.RESET) and not event.data:
                known.times.add(milliseconds(event.at))
                if logged.at != event.at:
                    known.former_times.add(milliseconds(logged.at))
            elif event.kind == Kind.IMPORT and event.data:
                known.imported_due, known.imported_at = event.data.get("due"), event.at
            elif event.kind in (Kind.SUSPEND, Kind.RESUME) and "imported" in (event.data or {}):
                known.suspended_because = (event.data or {}).get("reason", "")
        return known

    def lacking(self, events: list[Event], was_moved: Callable[[Event, int], bool]) -> list[Event]:
        """Those that the log does not have. An export may have moved one of its own on a little."""
        theirs = {milliseconds(event.at): event for event in events}
        unmatched = sorted(self.times - theirs.keys())
        news = []
        for time, event in theirs.items():
            if time in self.times or time in self.former_times:
                continue
            place = bisect(unmatched, time) - 1
            gap = time - unmatched[place] if place >= 0 else MAX_MOVE_MS
            if gap < MAX_MOVE_MS and was_moved(event, gap):
                del unmatched[place]
            else:
                news.append(event)
        return news

    def is_ahead_of(self, events: list[Event]) -> bool:
        return max(self.times, default=0) > (milliseconds(events[-1].at) if events else 0)


def milliseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def past_moment(time: int, now: datetime) -> datetime:
    """From milliseconds. Some programs write a count, or nothing, where Anki has a time."""
    return EPOCH + time * MILLISECOND if SECONDS_FROM * 1000 < time < milliseconds(now) else now


def schedule_events(
    card: AnkiCard,
    history: History,
    known: Known,
    calendar: Calendar,
    news: Sequence[Event],
    *,
    knows_less: bool = False,
) -> list[Event]:
    """Gives a card the due day that it has in Anki. `history` has taken the news.

    If Anki `knows_less`, its stability and difficulty leave out answers that were given here.
    """
    now, today, state = calendar.now, calendar.today, history.state
    if card.stage == Stage.NEW:
        return [Event(Kind.RESET, now, today, data={"imported": True})] if state.memory else []
    due, interval = calendar.due_day(card), min(max(card.interval, 0), LONGEST_INTERVAL)
    reviewed, replayed = state.last_day or min(due - interval, today), state.memory or {}
    if not news and due == replayed.get("due"):
        return []
    # Dated at its last review, so that an answer given here since then comes after it.
    answers = [event.at for event in news[-1:]]
    if known.times:
        answers.append(EPOCH + (max(known.times) + 1) * MILLISECOND)
    last = max(answers) if answers else day_start(date.fromordinal(reviewed), calendar.zone)
    at = max(last, known.imported_at)
    if history.policy.scheduler_name == FSRS.name:
        theirs = Memory() if knows_less else Memory.of(card)
        memory = FSRSState(
            stability=theirs.s or replayed.get("stability") or max(float(interval), 0.5),
            difficulty=theirs.d or replayed.get("difficulty") or _difficulty(card.ease or 2500),
            reviewed=reviewed,
            due=due,
        )
    else:
        review = Review(Rating.GOOD, min(reviewed, due - 1), at)
        memory = history.policy.scheduler.adopt(review, due_day=due, mastered=False)
    return [Event(Kind.IMPORT, at, calendar.day_of(at), data=vars(memory))]


def _difficulty(ease: int) -> float:
    """Anki's starting ease of 250% is a middling 5, and its lowest, 130%, is the hardest."""
    return round(min(max(5 + (2500 - ease) / 240, 1), 10), 2)
