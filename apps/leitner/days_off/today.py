"""What a break does to today."""

from dataclasses import dataclass
from datetime import date

from ..models import Holiday
from ..workload import Workload
from .queries import put_off_today


@dataclass(frozen=True)
class DayOff:
    effort: float
    holiday: Holiday | None
    put_off: int
    """How many cards are due, and wait for a later day."""


def day_off(workload: Workload) -> DayOff | None:
    calendar, day = workload.calendar, workload.day
    if calendar.is_plain:
        return None
    effort, holiday = calendar.effort(day), None
    if not effort and calendar.holiday_on(day):
        today = date.fromordinal(day)
        holiday = workload.learner.holidays.filter(
            first_day__lte=today, last_day__gte=today
        ).first()
    due = workload.without_held(workload.cards.due(day, workload.now))
    return DayOff(effort, holiday, put_off_today(due, calendar, day).count())
