import logging
from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.content.wording import counted
from apps.material.files.values import UnreadableError

from ..models import Reminder
from ..outlook import Outlook
from ..study.plan import plan_for

logger = logging.getLogger(__name__)

HOURS_LATE = 2
"""A server that was down for longer says nothing that day."""


def queue_reminders() -> None:
    """Runs every quarter of an hour, as some zones' hours begin on those."""
    wanted = Reminder.objects.filter(Q(by_email=True) | Q(devices__isnull=False)).distinct()
    for reminder in wanted.filter(owner__is_active=True).select_related("owner"):
        if _is_time(reminder, timezone.now()):
            async_task("apps.board.reminders.tasks.remind", reminder.pk)


def remind(reminder_id: int) -> None:
    """The day is claimed first, so a job that runs twice sends nothing twice."""
    now, rows = timezone.now(), Reminder.objects.filter(pk=reminder_id, owner__is_active=True)
    reminder = rows.select_related("owner").first()
    if reminder is None or not _is_time(reminder, now):
        return
    learner = reminder.owner
    today = learner.study_date(now)
    with learner_lock(learner.pk):
        if not rows.exclude(considered_on__gte=today).update(considered_on=today):
            return
    plan = plan_for(Outlook(learner, now))
    if not plan.count:
        return
    message = {
        "title": f"{counted(plan.count, 'question')} to study today",
        "body": f"About {counted(plan.minutes, 'minute')}.",
        "stop": reverse("board:stop_reminders", args=[reminder.uuid.hex]),
    }
    if not _pushed(reminder, message) and reminder.by_email and settings.SENDS_EMAIL:
        _mail(reminder, message)


def _is_time(reminder: Reminder, now: datetime) -> bool:
    learner, last = reminder.owner, reminder.considered_on
    late = (now.astimezone(learner.zone).hour - reminder.hour) % 24
    return late < HOURS_LATE and not (last and last >= learner.study_date(now))


def _pushed(reminder: Reminder, message: dict[str, str]) -> bool:
    is_sent = False
    for device in reminder.devices.all():
        from .push import push  # noqa: PLC0415

        try:
            is_subscribed = push(message, device, site=reminder.site)
        except UnreadableError as error:
            logger.warning("A reminder did not reach device %s: %s", device.pk, error)
            continue
        is_sent |= is_subscribed
        if not is_subscribed:
            with learner_lock(reminder.owner_id):
                device.delete()
    return is_sent


def _mail(reminder: Reminder, message: dict[str, str]) -> None:
    stop = reminder.site + message["stop"]
    EmailMessage(
        subject=message["title"],
        body=render_to_string(
            "board/reminder.txt", message | {"site": reminder.site, "stop": stop}
        ),
        to=[reminder.owner.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    ).send()
