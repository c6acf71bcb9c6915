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
    snapshot = Snapshot(
        text=f"{counted(workload.due, 'card')} due",
        start_url=reverse("leitner:review"),
        due=workload.due,
        newest=workload.newest_due_day,
        next_check=date.fromordinal(next_day).isoformat() if next_day else None,
    )
    return {None: snapshot}
