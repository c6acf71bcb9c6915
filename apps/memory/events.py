"""What a card's log is made of, and its order. This knows nothing of Django."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from .schedulers import Rating, Scheduler, Signal

AFTER_EVERY_ID = 2**128


class Kind(StrEnum):
    REVIEW = "review"
    AMEND = "amend"  # Gives an earlier review another rating or, with no rating, voids it.
    REDATE = "redate"  # Gives an earlier event its own time and day, as the clock was wrong.
    IMPORT = "import"  # State from elsewhere, dated at its last review.
    SWITCH = "switch"  # The card has moved to another scheduler.
    CONFORM = "conform"  # New options do not allow the card's state, as with fewer boxes.
    RESET = "reset"
    SUSPEND = "suspend"
    RESUME = "resume"
    REVIVE = "revive"
    DUE = "due"  # The learner has chosen the day, which is `data["day"]`.
    MERGE = "merge"  # A duplicate's events have joined the log.


# These change the meaning of earlier events, so the whole log is folded again.
RETROACTIVE = {Kind.AMEND, Kind.REDATE, Kind.SWITCH, Kind.MERGE}
CHANGES_OF_SETTINGS = {Kind.SWITCH, Kind.CONFORM}


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    at: datetime
    day: int
    rating: Rating | None = None
    signal: Signal | None = None
    latency_ms: int | None = None
    target: int | None = None
    """The sequence number of the event that is amended or redated."""
    data: dict[str, Any] | None = None
    """The imported state, `{"reason": …}` for a suspension, or `{"from": …}` for settings."""
    answer: UUID | None = None
    """The id that a review's answer came with."""

    @property
    def order(self) -> tuple[datetime, int]:
        """By time and then id. These two kinds take in an answer given at their very moment."""
        if self.kind in (Kind.IMPORT, Kind.CONFORM):
            return self.at, AFTER_EVERY_ID
        return self.at, self.answer.int if self.answer else 0

    @property
    def is_from_version_1(self) -> bool:
        """Such a change of settings took a place and dropped imported state. Its cards stay so."""
        return self.kind in CHANGES_OF_SETTINGS and self.data is None

    @property
    def takes_a_place(self) -> bool:
        """Whether a change of settings is logged depends on which answers have arrived by then."""
        if self.kind in CHANGES_OF_SETTINGS:
            return self.is_from_version_1
        return self.kind != Kind.REDATE


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in a card's log, with the scheduler that was in force when it arrived."""

    sequence: int
    """It names the entry, and counts arrivals."""
    scheduler: Scheduler[Any]
    event: Event
    place: int = 0
    """Its number in the order of time, which seeds its fuzz."""
    imported_for: Scheduler[Any] | None = None
    """The scheduler that can read its imported state, if that is another."""


def ordered(log: Sequence[Entry]) -> list[Entry]:
    """The log in the order of time, each entry as it was last corrected and with its place.

    A voided review stays in it, with no rating. A reset that a merge has voided does nothing.
    """
    events = {entry.sequence: entry.event for entry in log}
    for event in (entry.event for entry in log):
        if event.kind == Kind.REDATE and event.target in events:
            events[event.target] = replace(events[event.target], at=event.at, day=event.day)
    in_order = sorted(log, key=lambda entry: (events[entry.sequence].order, entry.sequence))
    for event in (events[entry.sequence] for entry in in_order):
        if event.kind == Kind.AMEND and event.target in events:
            amended = events[event.target]
            if amended.kind == Kind.RESET:
                amended = replace(amended, kind=Kind.MERGE)
            events[event.target] = replace(amended, rating=event.rating, signal=event.signal)
    entries, place = [], 0
    for entry in in_order:
        event = events[entry.sequence]
        place += event.takes_a_place
        entries.append(Entry(entry.sequence, entry.scheduler, event, place, entry.imported_for))
    return entries
