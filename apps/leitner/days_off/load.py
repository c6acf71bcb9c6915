"""When the daily review will ask its cards, once breaks have moved them."""

from collections import Counter

from django.db.models import Count, Min

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory import statistics
from apps.memory.models.cards import CardQuerySet
from apps.memory.statistics import Load

from .calendar import MAX_DAYS_AFTER, Calendar
from .queries import moved_by_breaks


def coming_load(
    learner: Learner, calendar: Calendar, days: range, deck: Deck | None = None
) -> Load:
    """`statistics.coming_load`, by the day on which each card is asked."""
    load = statistics.coming_load(learner, days, deck)
    if calendar.is_plain:
        return load
    cards = statistics.reviewed_cards(learner, deck).not_buried(learner.pk, days.start)
    moved = moved_by_breaks(cards, calendar, days)
    by_day: Counter[int] = Counter()
    for day in days:
        # What is still on a day off was buried until then.
        by_day[calendar.next_open_day(day)] += load.by_day[day] + moved[day]
    overdue = load.overdue + sum(count for day, count in moved.items() if day < days.start)
    return Load(overdue, {day: by_day[day] for day in days})


def days_until_next(cards: CardQuerySet, calendar: Calendar, today: int) -> int | None:
    """How long until one of the cards is asked, for a learner who has none now."""
    first = cards.active().aggregate(day=Min("due_day"))["day"]
    if first is None:
        return None
    if not calendar.is_plain:
        # By the end of these days, the first card has been asked wherever a break put it.
        days = range(today, calendar.next_full_day(max(first, today)) + MAX_DAYS_AFTER)
        due = cards.active().filter(due_day__lt=days.stop).values_list("due_day")
        asked = Counter(dict(due.annotate(Count("id"))))
        asked.update(moved_by_breaks(cards, calendar, days))
        first = min(+asked, default=first)
    return calendar.next_open_day(max(first, today + 1)) - today
