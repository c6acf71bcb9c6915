"""Days of study in a row. It is worked out from the log each time, so a late answer mends it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Max, Min

from apps.accounts.models import Learner
from apps.leitner.models import ReviewSettings, Weekday

REST_DAYS = 2
"""In any seven."""


@dataclass(frozen=True)
class Streak:
    days: int
    week: list[tuple[date, bool]]
    """The last seven days, each with whether it had any study."""

    @property
    def has_today(self) -> bool:
        return self.week[-1][1]


def length_of(studied: Collection[int], today: int, is_off: Callable[[int], bool]) -> int:
    """Counts back until a third rest in seven days. Today and planned days off are no rests."""
    length, rests = 0, list[int]()
    for day in range(today, min(studied, default=today) - 1, -1):
        if day in studied:
            length += 1
        elif day != today and not is_off(day):
            rests.append(day)
            if len(rests) > REST_DAYS and rests[-1 - REST_DAYS] - day < 7:
                break
    return length


def streak_of(learner: Learner, settings: ReviewSettings, today: int) -> Streak:
    studied = _days_studied(learner)
    holidays = (
        learner.holidays.values_list("first_day", "last_day") if settings.last_holiday else []
    )

    def is_off(day: int) -> bool:
        on = date.fromordinal(day)
        is_away = any(first <= on <= last for first, last in holidays)
        return is_away or settings.weekdays[on.weekday()] == Weekday.OFF

    week = [(date.fromordinal(day), day in studied) for day in range(today - 6, today + 1)]
    return Streak(length_of(studied, today, is_off), week)


def _days_studied(learner: Learner) -> set[int]:
    """Cram, repairs and some tests write no reviews, but they are study."""
    days = set(learner.day_totals.filter(count__gt=0).values_list("day", flat=True).distinct())
    answered = "exercises__attempt__answered_at"
    others = learner.sessions.filter(moves_cards=False, exercises__attempt__undone=False)
    spans = others.values("pk").annotate(first=Min(answered), last=Max(answered))
    return days | {
        learner.study_day(at) for span in spans.values_list("first", "last") for at in span
    }
