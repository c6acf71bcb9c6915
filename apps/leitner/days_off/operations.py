from datetime import date, datetime, timedelta

from django.db.models import Max, Min

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..models import Holiday
from ..operations import change_settings
from .queries import MAX_HOLIDAY_DAYS, MAX_HOLIDAYS


class HolidayError(Exception):
    """Its text is a sentence for the learner."""


def add_holiday(*, learner: Learner, first_day: date, last_day: date, now: datetime) -> Holiday:
    """It takes in any holiday that it overlaps."""
    today = learner.study_date(now)
    with learner_lock(learner.pk):
        overlapped = learner.holidays.filter(first_day__lte=last_day, last_day__gte=first_day)
        span = overlapped.aggregate(first=Min("first_day"), last=Max("last_day"))
        if first_day <= today:
            change_settings(learner=learner, worked_on=None)
        else:
            change_settings(learner=learner)  # Holidays are found through that row.
        first_day = min(first_day, span["first"] or first_day)
        last_day = max(last_day, span["last"] or last_day)
        if (last_day - first_day).days >= MAX_HOLIDAY_DAYS:
            raise HolidayError(f"A holiday can last up to {MAX_HOLIDAY_DAYS} days.")
        if (
            not span["first"]
            and learner.holidays.filter(last_day__gte=today).count() >= MAX_HOLIDAYS
        ):
            raise HolidayError(f"You can plan up to {MAX_HOLIDAYS} holidays.")
        overlapped.delete()
        return learner.holidays.create(first_day=first_day, last_day=last_day)


def end_holiday(*, holiday: Holiday, now: datetime) -> None:
    """The days that were taken stay a holiday, so that their cards come back by degrees."""
    today = holiday.owner.study_date(now)
    with learner_lock(holiday.owner_id):
        row = Holiday.objects.filter(pk=holiday.pk, last_day__gte=today)
        row.filter(first_day__gte=today).delete()
        row.update(last_day=today - timedelta(days=1))


def study_today(*, learner: Learner, now: datetime) -> None:
    """Makes today a usual day, with all that is due."""
    change_settings(learner=learner, worked_on=learner.study_date(now))
