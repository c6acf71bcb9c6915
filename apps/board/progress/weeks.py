"""The stretch of history that the page shows: half a year of weeks, from Monday to Sunday."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from apps.content.batches import batches
from apps.memory.statistics import Totals

WEEKS = 26


@dataclass(frozen=True)
class Week:
    days: dict[date, Totals]

    @property
    def monday(self) -> date:
        return min(self.days)

    @cached_property
    def totals(self) -> Totals:
        return sum(self.days.values(), Totals())

    @property
    def days_studied(self) -> int:
        return sum(totals.answers > 0 for totals in self.days.values())


def period(today: date, *, back: int) -> range:
    """The study days of the period that ends today, or of the one that many periods before."""
    next_monday = today.toordinal() + 7 - today.weekday()
    stop = next_monday - back * WEEKS * 7
    return range(stop - WEEKS * 7, min(stop, today.toordinal() + 1))


def in_weeks(by_day: Mapping[int, Totals]) -> list[Week]:
    return [
        Week({date.fromordinal(day): by_day[day] for day in days}) for days in batches(by_day, 7)
    ]
