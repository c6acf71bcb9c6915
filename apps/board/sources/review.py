from datetime import date
from uuid import UUID

from django.urls import reverse

from apps.content.wording import counted

from ..outlook import Outlook
from ..snapshots import Snapshot


def snapshots(outlook: Outlook) -> dict[UUID | None, Snapshot]:
    workload = outlook.workload
    later = workload.cards.active().filter(due_day__gt=workload.day).order_by("due_day")
    next_day = later.values_list("due_day", flat=True).first()
    buried = workload.cards.active().buried(workload.day).filter(due_day__lte=workload.day)
    if workload.past_deck_limits or buried.exists():
        next_day = workload.day + 1
    if workload.calendar.put_off(workload.day) or not workload.calendar.effort(workload.day):
        next_day = workload.day + 1
    next_day = next_day and workload.calendar.next_open_day(next_day)
    text = f"{counted(workload.due, 'question')} due"
    if workload.first:
        text = f"{counted(workload.first, 'question')} for a date"
    snapshot = Snapshot(
        text=text,
        start_url=reverse("leitner:review"),
        due=workload.first + workload.due,
        newest=workload.day if workload.first else workload.newest_due_day,
        next_check=date.fromordinal(next_day).isoformat() if next_day else None,
    )
    return {None: snapshot}
