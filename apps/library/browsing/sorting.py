"""The order of the list. An item goes by its soonest card, its shortest wait or all its misses."""

from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import F, Min, Q, QuerySet, Sum
from django.db.models.functions import Coalesce, Greatest

from apps.memory.models import Card

from .listing import Listing

PAGE_SIZE = 50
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


class Heading(NamedTuple):
    column: str
    direction: str
    """“ascending” or “descending”, if the list is in its order."""
    leads_to: str


def headings(order: str) -> list[Heading]:
    found: dict[str, Heading] = {}
    for each in ORDERS:
        column = each.lstrip("-")
        direction = {column: "ascending", f"-{column}": "descending"}.get(order, "")
        if each != order:
            found.setdefault(column, Heading(column, direction, each))
    return list(found.values())


def page_of(listing: Listing, order: str, number: str | None) -> Page[int]:
    """A page of item ids. A search may read every item, so it is run only once."""
    ids = _sorted_ids(listing, order)
    paginator = Paginator(list(ids) if listing.query else ids, PAGE_SIZE)
    if not listing.query:
        vars(paginator)["count"] = _size_of(listing)
    return paginator.get_page(number)


def _size_of(listing: Listing) -> int:
    if len(listing.decks) > 1:
        return listing.entries.values("item").distinct().count()
    return listing.entries.count() if listing.deck else listing.items.count()


def _sorted_ids(listing: Listing, order: str) -> QuerySet[Any, int]:
    """With no order, a deck's items are in its own, and others have the newest first."""
    column, sign = order.lstrip("-"), "-" if order.startswith("-") else ""
    if column in ITEM_FIELDS:
        items = listing.items.order_by(sign + ITEM_FIELDS[column], f"{sign}id")
    elif column:
        key = F("key").desc(nulls_last=True) if sign else F("key").asc(nulls_last=True)
        keyed = listing.cards.values("item").alias(key=_key_of_cards(listing, column))
        return keyed.order_by(key, "item").values_list("item", flat=True)
    elif len(listing.decks) == 1 and not listing.query:
        return listing.entries.order_by("position").values_list("item", flat=True)
    elif len(listing.decks) == 1:
        items = listing.found.filter(entries__deck=listing.deck).order_by("entries__position")
    else:
        items = listing.items.order_by("id" if listing.deck else "-id")
    return items.values_list("id", flat=True)


def _key_of_cards(listing: Listing, column: str) -> Min | Sum:
    """It agrees with `Row`. What has no due date or interval comes last either way."""
    is_asked = ~Q(variant__in=listing.unasked) if listing.unasked else Q()
    if column == "misses":
        return Sum("misses", filter=is_asked or None, default=0)
    if column == "interval":
        return Min("interval", filter=is_asked & Q(due_day__isnull=False))
    due = Greatest("due_day", Coalesce("buried_until", 0))
    return Min(due, filter=is_asked & Q(status=Card.Status.ACTIVE))
