"""Each source gives the snapshots of one type of activity, by reference. A singleton's is None."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from uuid import UUID

from ..outlook import Outlook
from ..snapshots import Snapshot
from . import courses, lessons, repairs, review, tracks

Source = Callable[[Outlook], Mapping[UUID | None, Snapshot]]


def _quiet_on_days_off(source: Source) -> Source:
    def snapshots(outlook: Outlook) -> Mapping[UUID | None, Snapshot]:
        found, workload = source(outlook), outlook.workload
        if workload.calendar.effort(workload.day):
            return found
        return {reference: replace(each, due=0) for reference, each in found.items()}

    return snapshots


SOURCES: dict[str, Source] = {
    "review": review.snapshots,
    "lesson": _quiet_on_days_off(lessons.snapshots),
    "track": _quiet_on_days_off(tracks.snapshots),
    "course": _quiet_on_days_off(courses.snapshots),
    "repair": _quiet_on_days_off(repairs.snapshots),
}
