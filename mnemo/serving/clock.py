"""What the worker does when the clock has gone back: its queue and schedules hold times."""

from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.db import transaction
from django_q.models import OrmQ, Schedule
from django_q.tasks import async_task

from apps.accounts.models import Tally
from apps.admin_console.models import Worker

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
LONGEST_WAITS = {
    Schedule.MINUTES: timedelta(minutes=15),
    Schedule.HOURLY: HOUR,
    Schedule.DAILY: DAY,
    Schedule.ONCE: DAY,
}
# For two machines' clocks, for a day of 25 hours, and for the time that a running job is held.
SLACK = timedelta(minutes=65)


def bring_jobs_forward(now: datetime) -> None:
    """Nothing waits longer than it could have if the clock had always been right."""
    stuck = OrmQ.objects.filter(lock__gt=now + SLACK)
    overlong = {
        kind: Schedule.objects.filter(schedule_type=kind, next_run__gt=now + wait + SLACK)
        for kind, wait in LONGEST_WAITS.items()
    }
    if not any(rows.exists() for rows in (stuck, *overlong.values())):
        return
    with transaction.atomic():
        stuck.update(lock=now)
        hourly = overlong[Schedule.HOURLY].order_by("next_run").last()
        for kind, schedules in overlong.items():
            schedules.update(next_run=now + DAY if kind == Schedule.ONCE else now)
        Worker.objects.filter(seen_at__gt=now + SLACK).delete()
        AccessAttempt.objects.filter(attempt_time__gt=now + SLACK).delete()
        Tally.objects.filter(ends_at__gt=now + HOUR + SLACK).delete()
        if hourly:
            # The wrong clock last ran that job an hour before it was next due.
            error = hourly.next_run - HOUR - now
            async_task("apps.memory.tasks.recover_learners", error.total_seconds())
