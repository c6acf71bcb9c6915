from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck, DeckItem, Direction, Item
from apps.memory.models import Card
from apps.search.queries import SearchError, find_cards, find_items, found_cards_of
from apps.search.terms import all_of, deck_term

from ..queries import words_of

MAX_READ_WHOLE = 2000
"""With more items than this, it pays to find a way round reading them all."""


class Branch(NamedTuple):
    pk: int
    name: str
    asks: str


@dataclass(frozen=True)
class Listing:
    """The words that match a search, perhaps within a deck and those beneath it.

    Reading `items` or `cards` raises `SearchError`, so a mistake can never widen a change.
    """

    owner: Learner
    now: datetime
    query: str = ""
    deck: Deck | None = None
    ticked: tuple[UUID, ...] | None = None
    """Narrows it to those items."""

    @cached_property
    def decks(self) -> list[Branch]:
        if not self.deck:
            return []
        return [
            Branch(*row) for row in tree.with_all_beneath(self.deck).values_list(*Branch._fields)
        ]

    @cached_property
    def is_in_large_deck(self) -> bool:
        return bool(self.deck) and self.entries[MAX_READ_WHOLE:].exists()

    @cached_property
    def shared_items(self) -> QuerySet[DeckItem, int] | None:
        """The ids of those of the owner's items that may be in several decks, if any is."""
        extra = DeckItem.objects.filter(is_extra=True, deck__in=self.owner.decks.all())
        return extra.values_list("item", flat=True) if extra.exists() else None

    @cached_property
    def unasked(self) -> set[Direction]:
        """The directions that none of its decks asks."""
        each = [Deck(asks=asks).unasked_directions for asks in {deck.asks for deck in self.decks}]
        return set.intersection(*each) if each else set()

    @cached_property
    def found(self) -> QuerySet[Item]:
        """In any deck."""
        if not self.query:
            return words_of(self.owner)
        return find_items(self.owner, self.query, self.now).filter(kind=Item.Kind.WORD)

    @cached_property
    def items(self) -> QuerySet[Item]:
        items = self.found.filter(id__in=self.entries.values("item")) if self.deck else self.found
        return items if self.ticked is None else items.filter(uuid__in=self.ticked)

    @cached_property
    def found_cards(self) -> QuerySet[Card]:
        """Of any item."""
        return (
            find_cards(self.owner, self.query, self.now) if self.query else self.owner.cards.all()
        )

    @property
    def cards(self) -> QuerySet[Card]:
        """Those that match: `flag:1` finds the flagged gap of a text, and not its others."""
        if self.ticked is not None:
            return self.found_cards.filter(item__in=self.items.values("id"))
        if self.deck:
            return self.found_cards.filter(item__in=self.entries.values("item"))
        others = self.owner.items.filter(kind__in=[Item.Kind.FACTOR, Item.Kind.TIDBIT])
        return self.found_cards.exclude(item__in=others.values("id"))

    def cards_of(self, item_ids: list[int]) -> QuerySet[Card]:
        """The same for a few of its items, without reading all the others again."""
        return found_cards_of(self.owner, self.query, self.now, item_ids=item_ids)

    @property
    def entries(self) -> QuerySet[DeckItem]:
        return DeckItem.objects.filter(deck__in=[deck.pk for deck in self.decks])

    @property
    def whole_query(self) -> str:
        """The search that finds the same from outside its deck, if that is not too long."""
        with suppress(SearchError):
            return all_of(deck_term(self.deck.name), self.query) if self.deck else self.query
        return ""

    @property
    def url(self) -> str:
        """Of the page that lists it."""
        path = reverse("library:deck", args=[self.deck.uuid]) if self.deck else None
        path = path or reverse("library:items")
        return f"{path}?{urlencode({'q': self.query})}" if self.query else path

    @property
    def fields(self) -> list[tuple[str, str]]:
        """What names it in the address of a tool, for `ListingForm` to read."""
        fields = [("q", self.query), ("deck", str(self.deck.uuid) if self.deck else "")]
        fields += [("ticked", str(uuid)) for uuid in self.ticked or ()]
        return [(name, value) for name, value in fields if value]

    @property
    def query_string(self) -> str:
        return urlencode(self.fields)
