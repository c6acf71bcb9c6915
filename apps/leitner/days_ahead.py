"""What the daily review would ask over the next days, for a device that may lose its signal."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from apps.accounts.days import day_start
from apps.accounts.models import Learner
from apps.memory.models import Card

from .intake import Intake
from .planners.base import in_order
from .workload import Workload


@dataclass(frozen=True)
class Day:
    workload: Workload
    ends: datetime
    cards: list[Card]
    """Those that no earlier day has: the due, then the new. An item has one card in all."""


def days_ahead(learner: Learner, now: datetime, *, days: int, max_cards: int) -> list[Day]:
    planned: list[Day] = []
    items: set[int] = set()
    for offset in range(1, days + 1):
        workload = Workload(learner, planned[-1].ends if planned else now, earlier_items=items)
        room = min(workload.reviews_left, max_cards - len(items))
        due = workload.most_overdue(room + 1, besides_items=items)
        chosen = dict(list(due.items())[:room])
        if len(due) <= room:
            left = max_cards - len(items) - len(due)
            chosen |= Intake(workload).next_cards(left, besides_items={*items, *due})
        items |= chosen.keys()
        ends = day_start(learner.study_date(now) + timedelta(days=offset), learner.zone)
        planned.append(Day(workload, ends, in_order(list(chosen.values()), workload)))
    return planned
