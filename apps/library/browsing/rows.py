"""A page's rows, worked out here because a template would take several times as long."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.dates import MONTHS_3

from apps.content.deck_names import last_part
from apps.content.models import DeckItem, Item
from apps.memory.models import Card

from ..history import Place, place_of
from ..queries import SHOWN_OF_ITEM
from .listing import Listing

SHOWN_OF_CARD = (
    *("item", "owner", "variant", "status", "box", "interval", "misses"),
    *("due_day", "due_at", "flag", "buried_until"),
)


class Holder(NamedTuple):
    url: str
    name: str
    short_name: str


@dataclass
class Row:
    item: Item
    today: date
    last_box: int
    cards: list[Card] = field(default_factory=list)
    """Those that match the search."""
    decks: list[Holder] = field(default_factory=list)
    """Those that hold it, other than the one that is being browsed."""

    @cached_property
    def place(self) -> Place:
        """That of the card which is due soonest."""
        places = [place_of(card, self.last_box) for card in self.cards]
        return min(places, key=_soonest_first, default=Place(""))

    @property
    def is_due(self) -> bool:
        return self.place.due is not None and self.place.due <= self.today

    @property
    def due(self) -> str:
        return day_in_brief(self.place.due, self.today) if self.place.due else ""

    @property
    def interval(self) -> str:
        waits = [card.interval for card in self.cards if card.due_day is not None]
        return interval_in_brief(min(waits)) if waits else ""

    @property
    def misses(self) -> str:
        return f"{sum(card.misses for card in self.cards) or ''}"

    @property
    def added(self) -> str:
        return day_in_brief(self.item.owner.study_date(self.item.created_at), self.today)

    @property
    def edited(self) -> str:
        return day_in_brief(self.item.owner.study_date(self.item.edited_at), self.today)

    @property
    def flags(self) -> list[Card.Flag]:
        return [Card.Flag(flag) for flag in sorted({card.flag for card in self.cards}) if flag]

    @property
    def remarks(self) -> list[str]:
        """What the soonest card's place does not tell."""
        day, several = self.today.toordinal(), len(self.cards) > 1
        held = Counter(
            "suspended" if card.status == Card.Status.SUSPENDED else "buried"
            for card in self.cards
            if card.status == Card.Status.SUSPENDED or card.is_buried(day)
        )
        if self.place.label == Card.Status.SUSPENDED.label:
            del held["suspended"]
        remarks = [f"{count} {why}" if several else why.title() for why, count in held.items()]
        return [f"{len(self.cards)} cards", *remarks] if several else remarks


def rows_of(listing: Listing, item_ids: list[int], *, last_box: int) -> list[Row]:
    """Those items in that order. Prefetching would take as long again as the search."""
    owner, today = listing.owner, listing.owner.study_date(listing.now)
    items = Item.objects.filter(id__in=item_ids).only(
        *SHOWN_OF_ITEM, "owner", "created_at", "edited_at"
    )
    rows = {item.pk: Row(item, today, last_box) for item in items}
    cards = listing.found_cards.filter(item__in=rows).only(*SHOWN_OF_CARD).order_by()
    for card in cards:
        card.owner = owner
        rows[card.item_id].cards.append(card)
    for row in rows.values():
        row.item.owner = owner
        row.cards = [card for card in row.cards if card.variant not in listing.unasked] or row.cards
    if len(listing.decks) != 1:
        _add_decks(rows, listing)
    return [rows[pk] for pk in item_ids if pk in rows]


def _add_decks(rows: dict[int, Row], listing: Listing) -> None:
    entries = DeckItem.objects.filter(item__in=rows).order_by("deck__name", "deck_id")
    holders: dict[str, Holder] = {}
    for item_id, uuid, name in entries.values_list("item", "deck__uuid", "deck__name"):
        if uuid not in holders:
            holders[uuid] = Holder(reverse("library:deck", args=[uuid]), name, last_part(name))
        if not listing.deck or uuid != listing.deck.uuid:
            rows[item_id].decks.append(holders[uuid])


def day_in_brief(day: date, today: date) -> str:
    if day == today:
        return "Today"
    text = f"{day.day} {MONTHS_3[day.month].title()}"
    return text if day.year == today.year else f"{text} {day.year}"


def interval_in_brief(days: int) -> str:
    if days < 100:
        return f"{days} d"
    return f"{days / 30.4:.0f} mo" if days < 730 else f"{days / 365:.1f} y"


def _soonest_first(place: Place) -> tuple[date, bool]:
    return place.due or date.max, place.label == Card.Status.SUSPENDED.label
