"""What a class, or one pupil, gets wrong. It is shown in the teacher's own words."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, QuerySet
from django.db.models.functions import Greatest, Least

from apps.content.models import Item
from apps.practice.models import Verdict

from ..assignments.contents import items_by_key
from ..models import MarkedAnswer, Work

MAX_ITEMS = 10
MAX_ANSWERS = 4
MAX_PAIRS = 5
ANSWERS = Count("attempt", distinct=True)
"""One answer has a row for each assignment that holds its card."""


@dataclass(frozen=True)
class HardItem:
    item: Item
    pupils: int
    """Those who got it wrong at least once."""
    times: int
    answers: list[tuple[str, int]]


@dataclass(frozen=True)
class Mistakes:
    hardest: list[HardItem]
    pairs: list[tuple[Item, Item, int]]
    """Each with how often one was given for the other, either way round."""


def mistakes_in(work: QuerySet[Work]) -> Mistakes:
    wrong = MarkedAnswer.objects.filter(work__in=work, verdict=Verdict.WRONG)
    counts = wrong.values_list("key").annotate(
        pupils=Count("work__pupil", distinct=True), times=ANSWERS
    )
    # More than are shown, since the teacher may have deleted some.
    ranked = list(counts.order_by("-pupils", "-times", "key")[: 2 * MAX_ITEMS])
    keys = [key for key, *_ in ranked]

    answers: dict[UUID, Counter[str]] = defaultdict(Counter)
    given = wrong.filter(key__in=keys).exclude(given="").values_list("key", "given")
    for key, text, times in given.annotate(times=ANSWERS).order_by("given"):
        answers[key][text] += times

    one, other = Least("key", "mistaken_for"), Greatest("key", "mistaken_for")
    mixed_up = wrong.exclude(mistaken_for=None).annotate(one=one, other=other)
    pairs = mixed_up.values_list("one", "other")
    confused = pairs.annotate(times=ANSWERS).order_by("-times", "one", "other")[: 2 * MAX_PAIRS]

    items = items_by_key([*keys, *(key for *pair, _ in confused for key in pair)])
    hardest = [
        HardItem(items[str(key)], pupils, times, answers[key].most_common(MAX_ANSWERS))
        for key, pupils, times in ranked
        if str(key) in items
    ]
    both = [
        (items[str(one)], items[str(other)], times)
        for one, other, times in confused
        if {str(one), str(other)} <= items.keys()
    ]
    return Mistakes(hardest[:MAX_ITEMS], both[:MAX_PAIRS])
