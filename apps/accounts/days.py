"""The one definition of a study day."""

from datetime import date, datetime, time, timedelta, tzinfo

ROLLOVER_HOUR = 4
_ROLLOVER = timedelta(hours=ROLLOVER_HOUR)


def study_date(now: datetime, zone: tzinfo) -> date:
    """Until 04:00 on the learner's clock it is still yesterday."""
    return (now.astimezone(zone) - _ROLLOVER).date()


def day_start(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(ROLLOVER_HOUR), tzinfo=zone)
