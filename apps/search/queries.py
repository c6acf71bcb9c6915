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
from .conditions.base import Library
from .errors import SearchError
from .models import SavedSearch
from .syntax import parse

__all__ = [
    "SearchError",
    "check_search",
    "find_cards",
    "find_items",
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
    condition = condition_of(parse(text), Library(learner, now))
    items = learner.items.filter(condition.item).exclude(kind=Item.Kind.FACTOR)
    if not condition.card:
        return items
    return items.filter(id__in=Card.objects.filter(condition.card, owner=learner).values("item"))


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
