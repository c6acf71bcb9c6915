"""What the daily review would ask over the next days, for a device that may lose its signal."""

from dataclasses import dataclass
from datetime import date, datetime

from apps.accounts.days import day_start
from apps.accounts.models import Learner
from apps.memory.models import Card

from .daily import DailyWorkload, LaterWorkload
from .intake import Intake
from .planners.base import in_order
from .workload import Workload


@dataclass(frozen=True)
class Day:
    workload: Workload
    """Before any exam's cards have used its limits."""
    ends: datetime
    is_off: bool
    cards: list[Card]
    """Those that no earlier day has: the exams', the due, then the new.

    An item has one card in all, unless an exam wants more.
    """
    exam_dates: dict[int, int]
    """By id, the last day on which each of the exams' cards comes first."""


def days_ahead(learner: Learner, now: datetime, *, days: int, max_cards: int) -> list[Day]:
    """Days off are listed but not counted, so a device has cards however long a holiday is."""
    today = DailyWorkload(learner, now)
    planned: list[Day] = []
    listed: dict[int, int] = {}  # Item ids by card id.
    while sum(not day.is_off for day in planned) < days:
        day, room = today.day + len(planned), max_cards - len(listed)
        ends = day_start(date.fromordinal(day + 1), learner.zone)
        if not today.calendar.effort(day):
            planned.append(Day(today.plain, ends, is_off=True, cards=[], exam_dates={}))
            continue
        dates = {pk: last for pk, last in _exam_cards(today, day).items() if pk not in listed}
        first, items = list(dates)[:room], set(listed.values())
        workload = today
        if planned:
            workload = LaterWorkload(learner, planned[-1].ends, earlier_items=items, first=first)
        others = _within_limits(workload, room - len(first), items)
        cards = in_order([*first, *others], workload)
        listed |= {card.pk: card.item_id for card in cards}
        planned.append(Day(workload.plain, ends, is_off=False, cards=cards, exam_dates=dates))
    return planned


def _exam_cards(today: DailyWorkload, day: int) -> dict[int, int]:
    """Their ids in order, each with the date of the last exam that wants it."""
    dates: dict[int, int] = {}
    for share in today.shares_in_review:
        ids = share.left_ids if day == today.day else share.ids_ahead(day)
        dates |= dict.fromkeys(ids, share.pace.date)
    return dates


def _within_limits(workload: Workload, count: int, besides_items: set[int]) -> list[int]:
    room = min(workload.reviews_left, count)
    due = workload.most_overdue(room + 1, besides_items=besides_items)
    if len(due) > room:
        return list(due.values())[:room]
    new = Intake(workload).next_cards(count - len(due), besides_items={*besides_items, *due})
    return [*due.values(), *new.values()]
