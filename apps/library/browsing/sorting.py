"""The orders of the list. By a figure of cards, an item stands where its first card would."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet

from apps.memory.models import Card

ORDERS = {
    "due": "Due soonest",
    "-due": "Due latest",
    "interval": "Shortest interval",
    "-interval": "Longest interval",
    "-misses": "Most misses",
    "misses": "Fewest misses",
    "-added": "Newest",
    "added": "Oldest",
    "-edited": "Edited last",
    "edited": "Edited longest ago",
}
"""Of each column's two, its heading leads first to the one that is listed first."""
ITEM_FIELDS = {"added": "created_at", "edited": "edited_at"}
# With ties broken as `card_by_due_day` breaks them, that index gives the order by due date.
CARD_FIELDS = {
    "due": ("due_day", "interval", "id"),
    "interval": ("interval", "id"),
    "misses": ("misses", "id"),
}
HAS_FIGURE = {
    "due": Q(status=Card.Status.ACTIVE),
    "interval": Q(due_day__isnull=False),
    "misses": Q(misses__gte=0),  # In the words of its index.
}


class Heading(NamedTuple):
    column: str
    direction: str
    """“ascending” or “descending”, if the list is in its order."""
    leads_to: str


@dataclass(frozen=True)
class Order:
    name: str = ""
    """A key of `ORDERS`. With none, a deck has its own order, and others have the newest first."""

    @property
    def column(self) -> str:
        return self.name.lstrip("-")

    @property
    def sign(self) -> str:
        return "-" if self.name.startswith("-") else ""

    @property
    def headings(self) -> list[Heading]:
        found: dict[str, Heading] = {}
        for each in ORDERS:
            column = each.lstrip("-")
            direction = {column: "ascending", f"-{column}": "descending"}.get(self.name, "")
            if each != self.name:
                found.setdefault(column, Heading(column, direction, each))
        return list(found.values())

    def of_cards(self, cards: QuerySet[Card]) -> QuerySet[Card]:
        """Those that have the column's figure, in order."""
        fields = (self.sign + name for name in CARD_FIELDS[self.column])
        return cards.filter(HAS_FIGURE[self.column]).order_by(*fields)

    def first_of(self, cards: list[Card]) -> Card:
        """The card of an item that gives it its place, or else the one that is due soonest."""
        column, sign = (self.column, self.sign) if self.column in CARD_FIELDS else ("due", "")
        with_figure = [card for card in cards if _has_figure(card, column)]
        if not with_figure:
            return min(cards, key=lambda card: card.status == Card.Status.SUSPENDED)
        pick = max if sign else min
        return pick(with_figure, key=lambda card: [getattr(card, f) for f in CARD_FIELDS[column]])


def _has_figure(card: Card, column: str) -> bool:
    """As `HAS_FIGURE`."""
    if column == "due":
        return card.status == Card.Status.ACTIVE
    return column == "misses" or card.due_day is not None
