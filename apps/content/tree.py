"""Decks inside decks.

There is no key to a parent: a deck's name is its path (`deck_names.py`). Every deck on a path has
a row, spelt as the names beneath it spell it, which `memory/operations/decks.py` sees to. A parent
is an ordinary deck, and may hold items of its own. Lessons and vocabulary areas stand alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from .batches import batches
from .deck_names import SEPARATOR, names_above, parts_of, sort_key
from .models import Deck, DeckItem, Item


def tree_decks(owner_id: int) -> QuerySet[Deck]:
    """Those that can stand above or beneath another."""
    return Deck.objects.filter(owner=owner_id, kind=Deck.Kind.WORDS)


def beneath(deck: Deck) -> QuerySet[Deck]:
    """At any depth."""
    return tree_decks(deck.owner_id).filter(is_beneath(deck))


def with_all_beneath(deck: Deck) -> QuerySet[Deck]:
    return Deck.objects.filter(is_in_tree_of(deck), owner=deck.owner_id)


def studied_with(deck: Deck) -> QuerySet[Deck]:
    """The deck and those beneath it, less any that were paused or archived apart from it."""
    decks = with_all_beneath(deck)
    if not deck.archived:
        decks = decks.filter(archived=False)
    return decks if deck.paused else decks.filter(paused=False)


def above(deck: Deck) -> QuerySet[Deck]:
    """From the top down."""
    names = names_above(deck.name) if deck.is_in_tree else []
    return tree_decks(deck.owner_id).filter(name__in=names).order_by("name")


def entries_in_tree(deck: Deck) -> QuerySet[DeckItem]:
    """An item that two of the decks hold has an entry for each."""
    return DeckItem.objects.filter(deck__in=with_all_beneath(deck))


def items_in_tree(deck: Deck) -> QuerySet[Item]:
    """Each once."""
    return Item.objects.filter(id__in=entries_in_tree(deck).values("item"))


def items_with_decks(deck: Deck) -> Iterator[tuple[Item, list[Deck]]]:
    """Each once, with those of the decks that hold it: deck by deck, and in each deck's order."""
    decks = {each.pk: each for each in in_order(with_all_beneath(deck))}
    places = {pk: place for place, pk in enumerate(decks)}
    entries = entries_in_tree(deck).order_by("position").values_list("deck", "item")
    holders = defaultdict(list)
    for deck_id, item_id in sorted(entries, key=lambda entry: places[entry[0]]):
        holders[item_id].append(decks[deck_id])
    for batch in batches(holders):
        items = Item.objects.in_bulk(batch)
        yield from ((items[pk], holders[pk]) for pk in batch if pk in items)


def in_order(decks: Iterable[Deck]) -> list[Deck]:
    """As the Library lists them."""
    return sorted(decks, key=lambda deck: [sort_key(part) for part in parts_of(deck.name)])


def name_inside(deck: Deck, top: Deck) -> str:
    """Its path from a deck above it, which is empty for that deck itself."""
    return deck.name[len(top.name + SEPARATOR) :]


def is_in_tree_of(deck: Deck) -> Q:
    """For its owner's decks."""
    return Q(pk=deck.pk) | Q(is_beneath(deck), kind=Deck.Kind.WORDS)


def is_beneath(deck: Deck) -> Q:
    """For its owner's decks of words."""
    if not deck.is_in_tree:
        return Q(pk__in=[])
    start = deck.name + SEPARATOR
    return Q(name__startswith=start) & ~Q(name__startswith=f"{start}:")
