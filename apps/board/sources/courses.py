from uuid import UUID

from django.urls import reverse

from apps.tracks.course import Course

from ..outlook import Outlook
from ..snapshots import Snapshot


def snapshots(outlook: Outlook) -> dict[UUID | None, Snapshot]:
    """Of the courses that have been started."""
    return {each.track.uuid: _snapshot(each.course) for each in outlook.tracks if each.course.deck}


def _snapshot(course: Course) -> Snapshot:
    counts = {"due": course.due, "new": course.new}
    waiting = ", ".join(f"{count:,} {label}" for label, count in counts.items() if count)
    return Snapshot(
        text=f"{course.track.language_name} course: {waiting}",
        start_url=reverse("drills:start_course", args=[course.track.uuid]),
        due=sum(counts.values()),
        newest=course.day if course.new else course.newest_due_day,
    )
