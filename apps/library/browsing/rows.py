"""A page's rows, worked out here because a template would take several times as long."""

from collections import defaultdict
from datetime import date
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from apps.content.deck_names import last_part
from apps.content.models import DeckItem, Item
from apps.memory.models import Card
from apps.memory.schedulers import FSRS

from ..queries import SHOWN_OF_ITEM
from .listing import Listing
from .sorting import Order

SHOWN_OF_CARD = (
    *("item", "variant", "status", "box", "interval", "misses"),
    *("due_day", "due_at", "flag", "buried_until", "policy__scheduler_name"),
)
STATES = dict(Card.Status.choices)
MONTHS = dict(
    enumerate(
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"], 1
    )
)


class Holder(NamedTuple):
    url: str
    name: str
    short_name: str


class Row(NamedTuple):
    """Its figures are those of one card: the one that gives the item its place in the list."""

    item: Item
    state: str
    due: str
    is_due: bool
    interval: str
    misses: str
    added: str
    edited: str
    flags: list[Card.Flag]
    remarks: list[str]
    decks: list[Holder]
    """Those that hold it, other than the one that is being browsed."""


def rows_of(listing: Listing, item_ids: list[int], order: Order, *, last_box: int) -> list[Row]:
    """Those items in that order. Prefetching would take as long again as the search."""
    owner, today = listing.owner, listing.owner.study_date(listing.now)
    shown = Item.objects.only(*SHOWN_OF_ITEM, "created_at", "edited_at")
    items, holders, matching = (
        shown.in_bulk(item_ids),
        _holders(listing, item_ids),
        defaultdict(list),
    )
    for card in listing.cards_of(item_ids).select_related("policy").only(*SHOWN_OF_CARD):
        matching[card.item_id].append(card)

    def row_of(item: Item, cards: list[Card]) -> Row:
        cards = [card for card in cards if card.variant not in listing.unasked] or cards
        card = order.first_of(cards)
        is_active = card.status == Card.Status.ACTIVE
        due = (owner.study_date(card.due_at) if card.due_at else card.due_on) if is_active else None
        return Row(
            item,
            state=_state(card, last_box),
            due=day_in_brief(due, today) if due else "",
            is_due=due is not None and due <= today and not card.is_buried(today.toordinal()),
            interval="" if card.due_day is None else interval_in_brief(card.interval),
            misses=str(card.misses or ""),
            added=past_day_in_brief(owner.study_date(item.created_at), today),
            edited=past_day_in_brief(owner.study_date(item.edited_at), today),
            flags=[Card.Flag(flag) for flag in sorted({each.flag for each in cards}) if flag],
            remarks=_remarks(cards, today.toordinal()),
            decks=holders[item.pk],
        )

    return [row_of(items[pk], matching[pk]) for pk in item_ids if pk in items and matching[pk]]


def _state(card: Card, last_box: int) -> str:
    if card.status != Card.Status.ACTIVE:
        return STATES[card.status]
    has_boxes = card.policy.scheduler_name != FSRS.name
    return f"Box {min(card.box, last_box)}" if has_boxes else "Learning"


def _remarks(cards: list[Card], day: int) -> list[str]:
    """What one card's figures do not tell."""
    buried = sum(card.is_buried(day) for card in cards)
    if len(cards) == 1:
        return ["Buried"] * buried
    suspended = sum(card.status == Card.Status.SUSPENDED for card in cards)
    counts = {"questions": len(cards), "suspended": suspended, "buried": buried}
    return [f"{count} {what}" for what, count in counts.items() if count]


def _holders(listing: Listing, item_ids: list[int]) -> defaultdict[int, list[Holder]]:
    @cache
    def holder(uuid: UUID, name: str) -> Holder:
        return Holder(reverse("library:deck", args=[uuid]), name, last_part(name))

    holders = defaultdict(list)
    entries = DeckItem.objects.filter(item__in=[] if len(listing.decks) == 1 else item_ids)
    for item_id, uuid, name in entries.order_by("deck__name").values_list(
        "item", "deck__uuid", "deck__name"
    ):
        if not listing.deck or uuid != listing.deck.uuid:
            holders[item_id].append(holder(uuid, name))
    return holders


def day_in_brief(day: date, today: date) -> str:
    if day == today:
        return "Today"
    text = f"{day.day} {MONTHS[day.month]}"
    return text if day.year == today.year else f"{text} {day.year}"


def past_day_in_brief(day: date, today: date) -> str:
    return day_in_brief(day, today) if day.year == today.year else f"{MONTHS[day.month]} {day.year}"


def interval_in_brief(days: int) -> str:
    if days < 100:
        return f"{days} d"
    return f"{days / 30.4:.0f} mo" if days < 730 else f"{days / 365:.1f} y"
