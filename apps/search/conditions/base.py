import operator
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db.models import Q

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.notes.note_types import NoteType

from ..syntax import Term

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

    @cached_property
    def note_types(self) -> dict[int, NoteType]:
        return {row.pk: row.note_type for row in self.learner.note_types.all()}

    @cached_property
    def deck_names(self) -> dict[int, str]:
        return dict(self.learner.decks.values_list("id", "name"))


@dataclass(frozen=True)
class Condition:
    """A card matches if its item meets `item` and it meets `card`.

    They are kept apart so that a search that asks about only one reads only that table.
    """

    item: Q = field(default_factory=Q)
    card: Q = field(default_factory=Q)

    def on_cards(self, library: Library) -> Q:
        if not self.item:
            return self.card
        items = Item.objects.filter(self.item, library.narrowed("id"), owner=library.learner)
        return self.card & Q(item__in=items.values("id"))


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
