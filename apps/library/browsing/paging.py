"""A page of the list's item ids, found by reading as little of a large library as will do."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery, Value

from apps.content.models import DeckItem

from .listing import MAX_READ_WHOLE, Listing
from .sorting import CARD_FIELDS, ITEM_FIELDS, Order

PAGE_SIZE = 50


def page_of(listing: Listing, order: Order, number: str | None) -> Page[int]:
    ids: Any = SortedIds(listing, order)
    return Paginator(ids, PAGE_SIZE).get_page(number)


class SortedIds:
    """What a `Paginator` needs: a length and slices."""

    def __init__(self, listing: Listing, order: Order) -> None:
        self.listing, self.order = listing, order

    def __len__(self) -> int:
        return len(self._matches) if self.listing.query else self._size

    def __getitem__(self, part: slice) -> list[int]:
        if self.order.column in CARD_FIELDS:
            return self._by_cards(part.stop)[part]
        return list(self._by_items[part])

    @cached_property
    def _size(self) -> int:
        """Before any search."""
        listing = self.listing
        if not listing.deck:
            return listing.items.count()
        if len(listing.decks) > 1 and listing.shared_items is not None:
            shared = DeckItem.objects.filter(item__in=listing.shared_items)
            held = list(self._in_decks(shared).values_list("item", flat=True))
            return listing.entries.count() - len(held) + len(set(held))
        return listing.entries.count()

    @cached_property
    def _matches(self) -> list[int]:
        """A search may read every item, so it is run once, and not again to count them."""
        return list(self._ordered())

    @property
    def _by_items(self) -> Sequence[int] | QuerySet[Any, int]:
        return self._matches if self.listing.query else self._ordered()

    def _is_held(self, item: str) -> Exists:
        return Exists(self._in_decks(DeckItem.objects.filter(item=OuterRef(item))))

    def _in_decks(self, entries: QuerySet[DeckItem]) -> QuerySet[DeckItem]:
        """Told which decks to look in, SQLite would look for an item in each of hundreds."""
        deck_ids = [deck.pk for deck in self.listing.decks]
        return entries.alias(holder=F("deck") + 0).filter(holder__in=deck_ids)

    def _ordered(self) -> QuerySet[Any, int]:
        listing, sign = self.listing, self.order.sign
        field = ITEM_FIELDS.get(self.order.column)
        if not field and len(listing.decks) == 1 and not listing.query:
            return listing.entries.order_by("position").values_list("item", flat=True)
        items = (
            listing.found.filter(self._is_held("pk")) if listing.is_in_large_deck else listing.items
        )
        if field:
            items = items.order_by(sign + field, f"{sign}id")
        elif len(listing.decks) == 1:
            place = DeckItem.objects.filter(item=OuterRef("pk"), deck=listing.deck)
            items = items.order_by(Subquery(place.values("position")))
        else:
            items = items.order_by("id" if listing.deck else "-id")
        return items.values_list("id", flat=True)

    def _by_cards(self, count: int) -> list[int]:
        """At least the first so many. Items with no such figure come last either way."""
        limit, rows, unasked = 2 * count, self._cards_in_order(), self.listing.unasked
        while True:
            read = list(rows[:limit])
            found = {
                item: None for item, variant, is_in in read if is_in and variant not in unasked
            }
            if len(found) >= count:
                return list(found)
            if len(read) < limit:
                return list(found | dict.fromkeys(self._by_items[:count]))
            limit *= 8

    def _cards_in_order(self) -> QuerySet[Any, tuple[int, str, bool]]:
        """Being in a large deck is a column, so it is looked up only for cards that come early."""
        listing = self.listing
        is_in: Value | Exists = Value(True)
        if len(self) <= MAX_READ_WHOLE:
            cards = listing.cards_of(list(self._by_items))
        elif listing.deck:
            cards, is_in = listing.found_cards, self._is_held("item")
        else:
            cards = listing.cards
        return self.order.of_cards(cards).values_list("item", "variant", is_in)
