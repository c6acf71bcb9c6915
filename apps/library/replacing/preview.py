from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from apps.content.models import Item

from .fields import Unfit, note_of, plan_writing
from .markup import BARRIER
from .rules import Rule

ITEMS_SHOWN = 20
MATCHES_PER_FIELD = 3
CONTEXT_LENGTH = 40


class Excerpt(NamedTuple):
    label: str
    before: str
    found: str
    after: str


@dataclass(frozen=True)
class Example:
    item: Item
    excerpts: list[Excerpt]
    problem: str
    """Why it will be left as it is, if it will."""


@dataclass(frozen=True)
class Preview:
    count: int
    examples: list[Example]


def preview(rule: Rule, items: QuerySet[Item], now: datetime) -> Preview:
    ids = rule.ids_among(items)
    first = Item.objects.filter(id__in=ids[:ITEMS_SHOWN]).select_related("note__note_type")
    return Preview(len(ids), [_example(rule, item, now) for item in first.order_by("id")])


def _example(rule: Rule, item: Item, now: datetime) -> Example:
    source, problem = note_of(item), ""
    found = rule.found_in(item, source)
    excerpts = [each for field, _, text in found for each in _excerpts(rule, field.label, text)]
    try:
        texts = {key: after for key, (_, after) in rule.changes_to(item, source).items()}
        plan_writing(copy(item), source, texts, now)
    except Unfit as error:
        problem = str(error)
    return Example(item, excerpts, problem)


def _excerpts(rule: Rule, label: str, text: str) -> Iterator[Excerpt]:
    for match in islice(rule.finder.pattern.finditer(text), MATCHES_PER_FIELD):
        start, end = max(match.start() - CONTEXT_LENGTH, 0), match.end() + CONTEXT_LENGTH
        before = ("…" if start else "") + text[start : match.start()]
        after = text[match.end() : end] + ("…" if end < len(text) else "")
        yield Excerpt(label, before.replace(BARRIER, " "), match[0], after.replace(BARRIER, " "))
