"""How many runs may start in a day: for one learner, and for all of them together."""

from datetime import UTC, date, datetime, timedelta

from django.conf import settings

from apps.accounts.days import day_start
from apps.accounts.models import Learner
from apps.accounts.throttling import Rate

from .failures import Failure

DAY = timedelta(days=1)


def use_allowance(owner: Learner | None, now: datetime) -> Failure | None:
    """Counts a run that is about to start, or names the cap that it would pass.

    Call it under the owner's lock. A run with no owner is the operator's, from a command.
    """
    if owner is None:
        return None
    today = day_start(owner.study_date(now), owner.zone)
    own = owner.runs.filter(started_at__range=(today, now + DAY), restored=False)
    if own.count() >= settings.MODEL_DAILY_CAP:
        return Failure.DAILY_CAP
    return None if _instance_rate().allows(_utc_date(now), now) else Failure.INSTANCE_CAP


def runs_today(now: datetime) -> int:
    """By all learners, since midnight UTC."""
    return _instance_rate().used(_utc_date(now), now)


def _instance_rate() -> Rate:
    # The runs themselves cannot be counted, since erasing an account deletes its runs.
    return Rate("model runs on", settings.MODEL_INSTANCE_CAP, DAY)


def _utc_date(now: datetime) -> date:
    return now.astimezone(UTC).date()
