"""A pupil's counts, from their marked answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from apps.practice.figures import Figures
from apps.practice.models import Verdict

from ..models import Assignment, MarkedAnswer, Work


def days_right(work: Sequence[Work]) -> dict[int, Counter[str]]:
    """By work id, and then by key: on how many days the item was answered rightly."""
    right = MarkedAnswer.objects.filter(work__in=work, verdict=Verdict.CORRECT)
    days: dict[int, Counter[str]] = defaultdict(Counter)
    for work_id, key, _ in right.values_list("work", "key", "day").distinct():
        days[work_id][str(key)] += 1
    return days


def recount(assignment: Assignment, rows: QuerySet[Work]) -> None:
    """An item that has left the deck counts no more, except in a test that has been taken."""
    work = list(rows.select_for_update().order_by("id"))
    keys, days = set(assignment.keys), days_right(work)
    verdicts = defaultdict(list)
    answers = MarkedAnswer.objects.filter(work__in=work)
    for work_id, key, verdict in answers.values_list("work", "key", "verdict"):
        if assignment.is_test or str(key) in keys:
            verdicts[work_id].append(verdict)
    for each in work:
        figures = Figures.of(verdicts[each.pk])
        counts = {"right": figures.right, "close": figures.close, "wrong": figures.wrong}
        learnt = (key for key, count in days[each.pk].items() if count >= assignment.days_needed)
        counts["learnt"] = len(keys.intersection(learnt))
        if any(getattr(each, name) != count for name, count in counts.items()):
            Work.objects.filter(pk=each.pk).update(**counts)
