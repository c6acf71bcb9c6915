"""Which cards a day should ask, so that a set is known on a date. This knows nothing of Django.

The rule looks only at today's cards and the days that are left. So a missed day, a new date or an
added card needs no rule of its own. A day's share has three parts:

- New cards, at a pace that would finish them in three quarters of the days after today. The pace
  falls as their reviews build up, and leaves the last days for going over them.
- Cards that their scheduler says are due.
- Cards that it would not ask before the date, mastered ones too, and that will have faded by
  then. These are brought forward into the last week, each to a day from which it will last.

A class's assignment also wants right answers on so many days. A card that would otherwise run out
of days for those is asked too.

Days are study days, as `date.toordinal()`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil
from typing import NamedTuple

from ..days_off.calendar import Calendar, lot_of

PART_FOR_NEW_CARDS = 0.75
MAX_PART_NEW = 0.75
"""Of a day on which due cards are left waiting."""
RUN_UP_DAYS = 7
FRESH_PART_OF_WAIT = 0.4
"""On FSRS's curve, a card that falls to 90% in its wait is still at 95% after this part of it."""
WAIT_OF_MASTERED = 60


class Candidate(NamedTuple):
    """A card, by figures that every scheduler gives."""

    id: int
    due_day: int | None
    """None for a new card."""
    interval: int = 0
    last_day: int | None = None
    mastered: bool = False


class Goal(NamedTuple):
    """An item is to be answered rightly on so many more days, by a date."""

    item_id: int
    days: int
    date: int


class Counts(NamedTuple):
    new: float = 0
    due: float = 0
    early: float = 0


@dataclass(frozen=True)
class Piles:
    """Card ids, in the order in which they should be taken."""

    new: list[int]
    due: list[int]
    early: list[int]
    lasting: int = 0
    """How many of the first early ones would stay fresh until the date if they were asked today."""

    @property
    def ids(self) -> list[int]:
        return [*self.due, *self.early, *self.new]

    def first(self, counts: Counts) -> "Piles":
        new, due, early = map(int, counts)
        return Piles(self.new[:new], self.due[:due], self.early[:early])


@dataclass(frozen=True)
class Pace:
    today: int
    date: int
    limit: int
    """The most cards that a full day may have."""
    calendar: Calendar

    @property
    def days(self) -> range:
        """Study ends on the eve of the date. On the date itself, what is left is offered."""
        return range(self.today, max(self.date, self.today + 1))

    @cached_property
    def later_effort(self) -> float:
        """The days after today, counted in full days."""
        return sum(map(self.calendar.effort, self.days[1:]))

    def share(self, cards: Iterable[Candidate], done: Counts = Counts()) -> Piles:  # noqa: B008
        """Of cards that were not answered today. `done` counts those that were."""
        piles = self.piles(cards)
        return piles.first(self.portions(piles, done))

    def cannot_wait(self, goals: Iterable[Goal]) -> set[int]:
        """The ids of the items that need today, as the later days of study are too few."""
        if not self.calendar.effort(self.today):
            return set()

        @cache
        def later_days(date: int) -> int:
            return sum(bool(self.calendar.effort(day)) for day in range(self.today + 1, date))

        return {goal.item_id for goal in goals if goal.days > later_days(goal.date)}

    def piles(self, cards: Iterable[Candidate]) -> Piles:
        """New cards keep their order. Of the others, the furthest through their wait go first."""
        new, due, early = [], [], []
        for card in cards:
            if card.due_day is None:
                new.append(card.id)
                continue
            wait = max(card.interval, WAIT_OF_MASTERED if card.mastered else 1)
            seen = card.last_day or card.due_day - card.interval
            fresh_for = max(FRESH_PART_OF_WAIT * wait, 1)
            if not card.mastered and self._is_due(card, card.due_day):
                due.append(((seen - self.today) / wait, card.id))
            elif (card.mastered or card.due_day >= self.date) and seen + fresh_for < self.date:
                would_fade = self.today + fresh_for < self.date
                early.append((would_fade, (seen - self.date) / wait, card.id))
        lasting = sum(not would_fade for would_fade, *_ in early)
        return Piles(new, _ids(due), _ids(early), lasting)

    def portions(self, piles: Piles, done: Counts, *, scale: float = 1) -> Counts:
        """How many to take from each pile. In a sample, each card stands for `scale` of them."""
        effort = self.calendar.effort(self.today)
        if not effort:
            return Counts()
        room = ceil(self.limit * effort)
        all_new, all_due = len(piles.new) * scale + done.new, len(piles.due) * scale + done.due
        new: float = ceil(all_new * effort / max(PART_FOR_NEW_CARDS * self.later_effort, effort))
        # Where both do not fit, a card that is never begun loses more than one that is late.
        in_time = min(all_new * effort / (effort + self.later_effort), MAX_PART_NEW * room)
        new = max(min(new, max(room - all_due, ceil(in_time))), done.new)
        due = max(min(all_due, room - new), done.due)
        early: float = self._to_bring_forward(
            len(piles.early) * scale + done.early, lasting=piles.lasting * scale + done.early
        )
        early = max(min(early, room - new - due), done.early)
        return Counts(new - done.new, due - done.due, early - done.early)

    def _to_bring_forward(self, count: float, *, lasting: float) -> int:
        """An even part in the last week. Sooner, only what half of each later day cannot hold."""
        effort, later = self.calendar.effort(self.today), self.later_effort
        even_part = min(count * effort / (effort + later), lasting) if later < RUN_UP_DAYS else 0
        return ceil(max(even_part, count - later * self.limit / 2))

    def _is_due(self, card: Candidate, due_day: int) -> bool:
        """A break moves cards as it does in the daily review, but never beyond the date."""
        if not self.later_effort:
            return due_day <= self.days[-1]
        if self._is_plain:
            return due_day <= self.today
        lot, today = lot_of(card.id), self.today
        day = self.calendar.asked_on(due_day, lot=lot, interval=card.interval, today=today)
        return day <= today

    @cached_property
    def _is_plain(self) -> bool:
        return self.calendar.is_plain


def _ids(ranked: Sequence[tuple[float, ...]]) -> list[int]:
    return [int(entry[-1]) for entry in sorted(ranked)]
