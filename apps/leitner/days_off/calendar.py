"""Holidays and lighter weekdays, and where their cards go. This knows nothing of Django.

No due date changes. A card that falls due in a break is only asked on another day:

- A light day keeps half of its cards, and a day off none.
- Half of those that move are offered on one of the days before the break, provided that half of
  their wait has passed by then.
- All that are left are spread evenly over the days after it, one more than the break was long.

Which way a card goes depends on its lot, a number that follows from its id. So nothing is stored,
and every page and device agrees. Days are study days, as `date.toordinal()`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

FULL, LIGHT, OFF = 1.0, 0.5, 0.0
MAX_DAYS_BEFORE, MAX_DAYS_AFTER = 7, 30
# A prime and its golden section, which deal any run of ids out evenly.
LOTS, LOT_STEP = 61, 38


def lot_of(card_id: int) -> int:
    return card_id % LOTS * LOT_STEP % LOTS


@dataclass(frozen=True)
class Move:
    """What becomes of the cards of one lot that fall due on one day."""

    earlier: int | None
    later: int


@dataclass(frozen=True)
class Group:
    """The cards of these lots that fall due on these days."""

    due_days: list[int]
    lots: list[int]


@dataclass(frozen=True)
class Break:
    """A run of days with less than full effort, and the full days that take its cards."""

    days: range
    before: list[int]
    after: list[int]

    def move(self, lot: int, effort: float) -> Move | None:
        """None if the lot stays on a day of that effort."""
        staying = round(LOTS * effort)
        if lot < staying:
            return None
        place = (lot - staying) / (LOTS - staying)
        earlier = self.before[int(place * len(self.before))] if lot % 2 else None
        return Move(earlier, later=self.after[int(place * len(self.after))])


@dataclass(frozen=True)
class Calendar:
    weekdays: tuple[float, ...] = (FULL,) * 7
    """The effort of each, from Monday. At least one is full."""
    holidays: tuple[range, ...] = ()
    worked: int | None = None
    """A day on which the learner chose to study as if there were no breaks."""
    _breaks: dict[int, Break | None] = field(default_factory=dict, compare=False, repr=False)

    @property
    def is_plain(self) -> bool:
        return not self.holidays and min(self.weekdays) == FULL

    def effort(self, day: int) -> float:
        """How much of a usual day's work the day takes."""
        return FULL if day == self.worked else self._usual_effort(day)

    def holiday_on(self, day: int) -> range | None:
        return next((holiday for holiday in self.holidays if day in holiday), None)

    def next_open_day(self, day: int) -> int:
        """That day, or the first after it that is not off."""
        return next(each for each in count(day) if self.effort(each))

    def next_full_day(self, day: int) -> int:
        return next(each for each in count(day) if self._usual_effort(each) == FULL)

    def asked_on(self, due_day: int, *, lot: int, interval: int, today: int) -> int:
        """The day on which a card is asked, which is in the past if it is overdue."""
        around = self._break_around(due_day)
        move = around.move(lot, self._usual_effort(due_day)) if around else None
        if move is None or (today == self.worked and due_day <= today):
            return due_day
        is_offered = move.earlier and move.earlier >= today and move.earlier != self.worked
        if move.earlier and is_offered and 2 * (due_day - move.earlier) <= interval:
            return move.earlier
        return move.later

    def put_off(self, today: int) -> list[Group]:
        """The cards that are due by today, and wait for a later day."""
        groups = (
            Group(
                [day for day in due_days if day <= today],
                [lot for lot, move in moves.items() if move.later > today],
            )
            for due_days, moves in self._moves(range(today - MAX_DAYS_AFTER, today + 1))
        )
        return [each for each in groups if each.due_days and each.lots and today != self.worked]

    def brought_forward(self, today: int) -> list[Group]:
        """The cards that are offered today if half of their wait has passed."""
        groups = (
            Group(due_days, [lot for lot, move in moves.items() if move.earlier == today])
            for due_days, moves in self._moves(range(today + 1, today + MAX_DAYS_BEFORE + 1))
        )
        return [each for each in groups if each.lots and today != self.worked]

    def breaks(self, days: range) -> list[Break]:
        """Those that have any of the days."""
        found = {each.days: each for day in days if (each := self._break_around(day))}
        return list(found.values())

    def _moves(self, days: range) -> Iterator[tuple[list[int], dict[int, Move]]]:
        """For each break among the days, its light days and its days off, with their moves."""
        for each in self.breaks(days):
            for effort in (LIGHT, OFF):
                if due_days := [day for day in each.days if self._usual_effort(day) == effort]:
                    moves = {lot: each.move(lot, effort) for lot in range(LOTS)}
                    yield due_days, {lot: move for lot, move in moves.items() if move}

    def _usual_effort(self, day: int) -> float:
        # The ordinal 1 was a Monday.
        return OFF if self.holiday_on(day) else self.weekdays[(day - 1) % 7]

    def _break_around(self, day: int) -> Break | None:
        if day not in self._breaks:
            found = None if self._usual_effort(day) == FULL else self._find_break(day)
            self._breaks.update(dict.fromkeys(found.days if found else [day], found))
        return self._breaks[day]

    def _find_break(self, day: int) -> Break:
        start = next(each for each in count(day, -1) if self._usual_effort(each) == FULL) + 1
        stop = self.next_full_day(day)
        reach = stop - start + 1
        before = range(start - min(reach, MAX_DAYS_BEFORE), start)
        after = range(stop, stop + min(reach, MAX_DAYS_AFTER))
        return Break(range(start, stop), self._full(before), self._full(after))

    def _full(self, days: range) -> list[int]:
        return [day for day in days if self._usual_effort(day) == FULL]
