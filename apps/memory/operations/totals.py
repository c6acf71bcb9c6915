"""Keeping the day totals in step. Whatever adds or deletes tallies calls this, under the lock."""

from collections import Counter

from django.db.models import Count, F, QuerySet

from ..models import DayTotal, Tally

Counts = Counter[tuple[int, int, int]]
"""Numbers of tallies by owner, day and result."""


def counts_of(tallies: QuerySet[Tally]) -> Counts:
    rows = tallies.values_list("owner", "result", "day").annotate(Count("id")).order_by()
    return Counter({(owner, day, result): count for owner, result, day, count in rows})


def adjust_totals(*, added: Counts | None = None, deleted: Counts | None = None) -> None:
    changes = Counter(added)
    if len(changes) == 1 and not deleted:
        _add_to_one(*changes.popitem())
        return
    changes.subtract(deleted)
    if changes:
        _change_many(changes)


def _add_to_one(key: tuple[int, int, int], count: int) -> None:
    """For nearly every answer this is one statement."""
    owner, day, result = key
    total = DayTotal.objects.filter(owner=owner, day=day, result=result)
    if not total.update(count=F("count") + count):
        DayTotal.objects.create(owner_id=owner, day=day, result=result, count=count)


def _change_many(changes: Counts) -> None:
    owners, days, _ = zip(*changes, strict=True)
    totals = DayTotal.objects.filter(owner__in=set(owners), day__range=(min(days), max(days)))
    stored = {row[:3]: row[3] for row in totals.values_list("owner", "day", "result", "count")}
    rows = []
    for (owner, day, result), change in changes.items():
        count = stored.get((owner, day, result), 0) + change
        rows.append(DayTotal(owner_id=owner, day=day, result=result, count=count))
    DayTotal.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["owner", "day", "result"],
        update_fields=["count"],
    )
    if not all(row.count for row in rows):
        totals.filter(count=0).delete()
