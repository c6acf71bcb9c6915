"""The learner's calendar, and its rule as the database needs it put."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime

from django.db.models import Count, F, Q
from django.db.models.functions import Least

from apps.memory.models.cards import CardQuerySet

from ..models import Holiday, ReviewSettings, Weekday
from .calendar import (
    FULL,
    LIGHT,
    LOT_STEP,
    LOTS,
    MAX_DAYS_AFTER,
    MAX_DAYS_BEFORE,
    OFF,
    Calendar,
    Group,
)

MAX_HOLIDAYS, MAX_HOLIDAY_DAYS = 20, 365
DAYS_REMEMBERED = MAX_DAYS_AFTER + 7
"""After a holiday and any weekdays off that lengthen it, its cards are still coming back."""
EFFORTS = {Weekday.FULL.value: FULL, Weekday.LIGHT.value: LIGHT, Weekday.OFF.value: OFF}
LOT = F("id") % LOTS * LOT_STEP % LOTS


def calendar_of(settings: ReviewSettings, today: int) -> Calendar:
    since, holidays = date.fromordinal(today - DAYS_REMEMBERED), []
    if settings.last_holiday and settings.last_holiday >= since:
        rows = Holiday.objects.filter(owner=settings.owner_id, last_day__gte=since)
        holidays = list(rows.order_by("first_day")[: MAX_HOLIDAYS + DAYS_REMEMBERED])
    return Calendar(
        weekdays=tuple(EFFORTS.get(letter, FULL) for letter in settings.weekdays.ljust(7)),
        holidays=tuple(map(_days_of, holidays)),
        worked=settings.worked_on.toordinal() if settings.worked_on else None,
    )


def _days_of(holiday: Holiday) -> range:
    return range(holiday.first_day.toordinal(), holiday.last_day.toordinal() + 1)[:MAX_HOLIDAY_DAYS]


def asked_today(cards: CardQuerySet, calendar: Calendar, day: int, now: datetime) -> CardQuerySet:
    """The due cards, less those that a break puts off and with those that it brings forward."""
    if calendar.is_plain:
        return cards.due(day, now)
    if not calendar.effort(day):
        return cards.none()
    cards = cards.active().alias(lot=LOT)
    is_asked = (Q(due_at=None) | Q(due_at__lte=now)) & Q(due_day__lte=day)
    if put_off := calendar.put_off(day):
        is_asked &= ~_in_any(put_off)
    if early := calendar.brought_forward(day):
        is_half_through = Q(interval__gte=2 * (F("due_day") - day)) & ~Q(last_day__gte=day)
        is_asked |= _in_any(early) & is_half_through
    # The bound lets an index narrow the search, which it cannot do through an `or`.
    last_day = max([day, *(each for group in early for each in group.due_days)])
    return cards.filter(is_asked, due_day__lte=last_day)


def put_off_today(due: CardQuerySet, calendar: Calendar, day: int) -> CardQuerySet:
    if not calendar.effort(day):
        return due
    groups = calendar.put_off(day)
    return due.alias(lot=LOT).filter(_in_any(groups)) if groups else due.none()


def _in_any(groups: Sequence[Group]) -> Q:
    each = (Q(due_day__in=group.due_days, lot__in=group.lots) for group in groups)
    return Q(*each, _connector=Q.OR)


def moved_by_breaks(cards: CardQuerySet, calendar: Calendar, days: range) -> Counter[int]:
    """How many of the cards each day gains or loses, as it looks on the first of those days."""
    changes: Counter[int] = Counter()
    today = days.start
    near = range(today - MAX_DAYS_AFTER, days.stop + MAX_DAYS_BEFORE)
    due_days = [day for each in calendar.breaks(near) for day in each.days]
    # Longer waits than this all fare alike, and so can be counted together.
    wait = Least("interval", 2 * (F("due_day") - today))
    rows = cards.active().filter(due_day__in=due_days).values_list("due_day", LOT, wait)
    for due_day, lot, interval, count in rows.annotate(Count("id")).order_by():
        changes[due_day] -= count
        changes[calendar.asked_on(due_day, lot=lot, interval=interval, today=today)] += count
    return changes
