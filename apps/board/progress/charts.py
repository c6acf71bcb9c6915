"""Where things go in the page's charts.

In the two graphs, places are percentages of the picture, so text keeps its size on any screen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import ceil

from apps.memory.statistics import Totals

from .weeks import Week

CELL = 11
SHADES = 4


@dataclass(frozen=True)
class Mark:
    """A cell, a point or a bar."""

    x: float
    y: float
    date: date
    value: int | Totals

    @property
    def day_name(self) -> str:
        """Such as "Mon 9 Mar". With so many marks, the `date` filter is too slow."""
        return f"{self.date:%a} {self.date.day} {self.date:%b}"


@dataclass(frozen=True)
class Chart:
    marks: Sequence[Mark]
    labels: Sequence[tuple[float, date]]
    rules: Sequence[tuple[float, int]] = ()

    @property
    def lines(self) -> list[tuple[Mark, Mark]]:
        return list(pairwise(self.marks))


@dataclass(frozen=True)
class Cell(Mark):
    shade: int


@dataclass(frozen=True)
class Bar(Mark):
    height: float


def calendar(weeks: Sequence[Week]) -> Chart:
    """Shades are relative to a busy day, so that one marathon does not pale all the others."""
    counts = sorted(day.answers for week in weeks for day in week.days.values() if day.answers)
    busy = counts[(len(counts) - 1) * 9 // 10] if counts else 1
    cells = [
        Cell(
            x=column * CELL,
            y=day.weekday() * CELL,
            date=day,
            value=totals.answers,
            shade=min(ceil(SHADES * totals.answers / busy), SHADES),
        )
        for column, week in enumerate(weeks)
        for day, totals in week.days.items()
    ]
    return Chart(cells, [((column + 0.5) * CELL, monday) for column, monday in _months(weeks)])


def retention(weeks: Sequence[Week]) -> Chart:
    """A point for each week with a test of memory, on a scale no finer than 80% to 100%."""
    rates = {n: rate for n, week in enumerate(weeks) if (rate := week.totals.retention) is not None}
    floor = int(min([80, *rates.values()]) // 20 * 20)
    points = [
        Mark(
            x=_across(column, len(weeks)),
            y=round(100 * (100 - rate) / (100 - floor), 1),
            date=weeks[column].monday,
            value=weeks[column].totals,
        )
        for column, rate in rates.items()
    ]
    labels = [(_across(column, len(weeks)), monday) for column, monday in _months(weeks)]
    return Chart(points, labels, rules=[(0, 100), (50, (100 + floor) // 2), (100, floor)])


def load(by_day: Mapping[int, int]) -> Chart:
    half = max(ceil(max(by_day.values()) / 2), 1)
    bars = []
    for column, (day, count) in enumerate(by_day.items()):
        height = round(50 * count / half, 1)
        x = _across(column, len(by_day))
        bars.append(Bar(x, round(100 - height, 1), date.fromordinal(day), count, height))
    labels = [(bar.x, bar.date) for bar in bars[:-2:7]]
    return Chart(bars, labels, rules=[(0, 2 * half), (50, half), (100, 0)])


def _across(column: int, columns: int) -> float:
    return round(100 * (column + 0.5) / columns, 2)


def _months(weeks: Sequence[Week]) -> list[tuple[int, date]]:
    """The column of each month's first Monday."""
    return [(column, week.monday) for column, week in enumerate(weeks) if week.monday.day <= 7]
