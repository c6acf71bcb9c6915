from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet

from apps.accounts.models import Learner
from apps.content.faces import has_words
from apps.content.limits import MAX_QUERY_LENGTH
from apps.content.models import Deck, DeckItem, Direction, Item
from apps.content.queries import tagged
from apps.content.search import in_sections, matching
from apps.leitner.workload import Workload
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

PAGE_SIZE = 50
SAME_FRONTS_SHOWN = 3
SHOWN_OF_ITEM = (
    *("uuid", "front", "back", "reading", "tags", "faces"),
    *("front_language", "back_language"),
)
SHOWN_OF_CARD = (
    *("item", "owner", "variant", "status", "box"),
    *("due_day", "due_at", "flag", "buried_until"),
)


class Row(NamedTuple):
    item: Item
    cards: list[Card]
    decks: list[tuple[UUID, str]]
    """Those that hold it, by UUID and name, unless one deck is being browsed."""


def words_of(owner: Learner) -> QuerySet[Item]:
    return owner.items.filter(kind=Item.Kind.WORD)


@dataclass(frozen=True)
class Search:
    """The browser's filters. An item matches `box`, `flag` and `due` if one card matches all."""

    owner: Learner
    last_box: int
    q: str = ""
    deck: Deck | None = None
    box: str = ""
    flag: str = ""
    due: bool = False
    tag: str = ""

    @property
    def is_by_text_alone(self) -> bool:
        return not (self.deck or self.box or self.flag or self.due or self.tag)

    def items(self, now: datetime) -> QuerySet[Item]:
        """A deck's items in its own order, or all words with the newest first."""
        if self.deck:
            items = Item.objects.filter(entries__deck=self.deck).order_by("entries__position")
        else:
            items = words_of(self.owner).order_by("-id")
        items = items.filter(matching(self.q))
        if self.tag:
            items = tagged(items, self.tag)
        if self.box or self.flag or self.due:
            items = items.filter(id__in=self._cards(now).values("item"))
        return items

    def page(self, items: QuerySet[Item], number: str | None) -> Page[int]:
        """A page of ids. Text is matched by reading every item, so that is done only once."""
        ids = items.values_list("id", flat=True)
        return Paginator(list(ids) if self.q else ids, PAGE_SIZE).get_page(number)

    def rows(self, item_ids: list[int]) -> list[Row]:
        """Those items in that order. Prefetching would take as long again as the search."""
        items = Item.objects.filter(id__in=item_ids).only(*SHOWN_OF_ITEM)
        rows = {item.pk: Row(item, cards=[], decks=[]) for item in items}
        cards = Card.objects.filter(item__in=rows).only(*SHOWN_OF_CARD).order_by("id")
        for card in cards:
            if card.variant not in self._unasked:
                card.owner = self.owner
                rows[card.item_id].cards.append(card)
        entries = DeckItem.objects.filter(item__in=[] if self.deck else rows)
        holders = entries.order_by("deck__name", "deck_id")
        for item_id, uuid, name in holders.values_list("item", "deck__uuid", "deck__name"):
            rows[item_id].decks.append((uuid, name))
        return [rows[pk] for pk in item_ids if pk in rows]

    @cached_property
    def _unasked(self) -> set[Direction]:
        return self.deck.unasked_directions if self.deck else set()

    def _cards(self, now: datetime) -> CardQuerySet:
        cards = Card.objects.filter(owner=self.owner)
        if self.due:
            cards = Workload(self.owner, now).due_cards
        cards = cards.exclude(variant__in=self._unasked)
        if self.flag == "any":
            cards = cards.exclude(flag=Card.Flag.NONE)
        elif self.flag:
            cards = cards.filter(flag=int(self.flag))
        if self.box == "buried":
            return cards.buried(self.owner.study_day(now))
        if self.box.isdigit():
            box = int(self.box)
            # As in the box chart, the last box also holds cards with longer intervals.
            return cards.active().filter(Q(box__gte=box) if box == self.last_box else Q(box=box))
        return cards.filter(status=self.box) if self.box else cards


def twin_of(item: Item) -> Item | None:
    """Another of the owner's words that says the same as this one now does."""
    twins = words_of(item.owner).filter(fingerprint=item.as_draft().fingerprint)
    return twins.exclude(pk=item.pk).first()


def with_same_front(owner: Learner, item: Item) -> list[Item]:
    """A few of the owner's other words, whatever their letter case."""
    if not has_words(item.front):
        return []
    others = words_of(owner).exclude(pk=item.pk).only(*SHOWN_OF_ITEM).order_by("id")
    # Search text begins with the front, but has lost its accents.
    alike = others.filter(search_text__startswith=in_sections([item.front])[:MAX_QUERY_LENGTH])
    same = (each for each in alike.iterator() if each.front.casefold() == item.front.casefold())
    return list(islice(same, SAME_FRONTS_SHOWN))


def sole_items(deck: Deck) -> QuerySet[DeckItem]:
    """The deck's entries for items that no other deck holds."""
    elsewhere = DeckItem.objects.filter(deck__owner=deck.owner).exclude(deck=deck)
    return deck.entries.exclude(item__in=elsewhere.values("item"))
