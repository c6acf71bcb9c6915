"""Finding a learner's cards and items. Both come unordered, and neither from the bin.

Lessons' tidbits are found too. Grammar factors, which are in no deck, are not.
"""

from collections.abc import Collection
from datetime import datetime

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.content.search import fold
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet

from .conditions import condition_of
from .conditions.base import Condition, Library
from .errors import SearchError
from .models import SavedSearch
from .syntax import parse

__all__ = [
    "SearchError",
    "check_search",
    "find_cards",
    "find_items",
    "find_word_ids",
    "found_cards_of",
    "saved_searches",
]


def find_cards(learner: Learner, text: str, now: datetime) -> CardQuerySet:
    """Raises `SearchError`."""
    library = Library(learner, now)
    condition = condition_of(parse(text), library)
    factors = learner.items.filter(kind=Item.Kind.FACTOR).values("id")
    return Card.objects.filter(condition.on_cards(library), owner=learner).exclude(item__in=factors)


def find_items(learner: Learner, text: str, now: datetime) -> QuerySet[Item]:
    """Those of which one card matches the whole search. Raises `SearchError`."""
    library = Library(learner, now)
    return library.items(_about_items(text, library))


def find_word_ids(learner: Learner, text: str, now: datetime) -> list[int]:
    """The ids of the words among them, oldest first. Most searches need no item's row for that."""
    library = Library(learner, now)
    condition = _about_items(text, library)
    if condition.item or len(condition.lists) != 1:
        words = library.items(condition).filter(kind=Item.Kind.WORD)
        return sorted(words.values_list("id", flat=True))
    others = Item.with_bin.filter(owner=learner, kind__in=[Item.Kind.FACTOR, Item.Kind.TIDBIT])
    return sorted(set(condition.lists[0]).difference(others.values_list("id", flat=True)))


def found_cards_of(
    learner: Learner, text: str, now: datetime, *, item_ids: Collection[int]
) -> CardQuerySet:
    """The matching cards of items that `find_items` has found, without reading every item again."""
    condition = condition_of(parse(text), Library(learner, now, among=item_ids))
    return Card.objects.filter(condition.card, item__in=item_ids)


def saved_searches(learner: Learner) -> list[SavedSearch]:
    return sorted(learner.saved_searches.all(), key=lambda search: fold(search.name))


def check_search(learner: Learner, text: str, now: datetime) -> None:
    """Raises `SearchError` if it has a mistake, and finds nothing."""
    condition_of(parse(text), Library(learner, now))


def _about_items(text: str, library: Library) -> Condition:
    """What it asks of cards becomes a list of their items."""
    condition = condition_of(parse(text), library)
    if not condition.card:
        return condition
    if condition.items_of_card is not None:
        return Condition(condition.item, lists=(*condition.lists, condition.items_of_card))
    cards = Card.objects.filter(condition.card, condition.is_listed("item"), owner=library.learner)
    return Condition(condition.item, lists=(cards.values_list("item", flat=True),))
