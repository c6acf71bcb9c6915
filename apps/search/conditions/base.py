import operator
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.notes.note_types import NoteType

from ..syntax import Term

ItemIds = QuerySet[Any, int]

SEARCHED_KINDS = (Item.Kind.WORD, Item.Kind.TIDBIT)
NOTHING = Q(pk__in=[])
EVERYTHING = ~NOTHING
MAX_DIGITS = 18
MAX_DAYS = 100_000
SIGNS = {
    "<": ("lt", operator.lt),
    "<=": ("lte", operator.le),
    "=": ("exact", operator.eq),
    "!=": ("exact", operator.ne),
    ">=": ("gte", operator.ge),
    ">": ("gt", operator.gt),
}


class Library:
    """Whose cards are searched, and when. Names are read once, if a term needs them."""

    def __init__(
        self, learner: Learner, now: datetime, among: Collection[int] | None = None
    ) -> None:
        """`among` has the ids of the only items that matter."""
        self.learner, self.now, self.among = learner, now, among
        self.today = learner.study_day(now)

    def narrowed(self, item_column: str) -> Q:
        return Q() if self.among is None else Q((f"{item_column}__in", self.among))

    def items(self, condition: "Condition") -> QuerySet[Item]:
        """Leaving the condition's `card` aside."""
        items = Item.objects.filter(condition.on_items, self.narrowed("id"))
        if not condition.lists and self.among is None:
            return items.filter(owner=self.learner, kind__in=SEARCHED_KINDS)
        # SQLite takes an owner to have few rows, and would start from any index of theirs.
        items = items.alias(unindexed_owner=F("owner") + 0).filter(unindexed_owner=self.learner.pk)
        return items.filter(kind__in=SEARCHED_KINDS)

    def listed(self, **lookups: object) -> "Condition":
        """For lookups that have an index of their own."""
        items = Item.objects.filter(owner=self.learner, **lookups)
        return Condition(lists=(items.values_list("id", flat=True),))

    @cached_property
    def note_types(self) -> dict[int, NoteType]:
        return {row.pk: row.note_type for row in self.learner.note_types.all()}

    @cached_property
    def deck_names(self) -> dict[int, str]:
        return dict(self.learner.decks.values_list("id", "name"))


@dataclass(frozen=True)
class Condition:
    """A card matches if it meets `card`, and its item meets `item` and is in each of `lists`.

    They are kept apart so that a search reads only the tables that it asks about.
    """

    item: Q = field(default_factory=Q)
    card: Q = field(default_factory=Q)
    lists: tuple[ItemIds, ...] = ()
    """Each has only the learner's items outside the bin, and comes from an index."""
    items_of_card: ItemIds | None = None
    """The items with a card that meets `card`, if they can be listed without reading cards."""

    @property
    def on_items(self) -> Q:
        """Leaving `card` aside."""
        return self.item & self.is_listed("id")

    def on_cards(self, library: Library) -> Q:
        if not self.item:
            return self.card & self.is_listed("item")
        items = library.items(Condition(self.item, lists=self.lists))
        return self.card & Q(item__in=items.values("id"))

    def is_listed(self, column: str) -> Q:
        return Q(*((f"{column}__in", ids) for ids in self.lists))


@dataclass(frozen=True)
class Comparison:
    sign: str
    number: int

    def of(self, column: str, number_as_stored: object = None) -> Q:
        condition = Q((f"{column}__{SIGNS[self.sign][0]}", number_as_stored or self.number))
        return ~condition if self.sign == "!=" else condition

    def holds_for(self, number: int) -> bool:
        return bool(SIGNS[self.sign][1](number, self.number))


def whole_number(term: Term, text: str, explanation: str) -> int:
    """One too large for the database is as good as the largest that it takes."""
    digits = text[1:] if text.startswith(("+", "-")) else text
    if not (digits.isascii() and digits.isdigit()):
        raise term.mistake(explanation)
    size = int(digits) if len(digits) <= MAX_DIGITS else 10**MAX_DIGITS
    return -size if text.startswith("-") else size


def ids_in(term: Term) -> list[int]:
    explanation = "ids are numbers with commas between them, such as 12,34"
    return [whole_number(term, text, explanation) for text in term.value.split(",")]


def first_of_days(term: Term, text: str, library: Library) -> int:
    """The study day with which the last so many begin. As in Anki, 0 is today too."""
    explanation = f"“{term.name}:” takes a number of days, such as {term.name}:7"
    days = whole_number(term, text, explanation)
    if days < 0:
        raise term.mistake(explanation)
    return library.today - min(max(days, 1), MAX_DAYS) + 1
