"""Decks inside decks.

There is no key to a parent: a deck's name is its path (`deck_names.py`). Every deck on a path has
a row, spelt as the names beneath it spell it, which `memory/operations/decks.py` sees to. A parent
is an ordinary deck, and may hold items of its own. Lessons and vocabulary areas stand alone.
"""

from django.db.models import Q, QuerySet

from .deck_names import SEPARATOR, names_above
from .models import Deck, DeckItem, Item


def tree_decks(owner_id: int) -> QuerySet[Deck]:
    """Those that can stand above or beneath another."""
    return Deck.objects.filter(owner=owner_id, kind=Deck.Kind.WORDS)


def beneath(deck: Deck) -> QuerySet[Deck]:
    """At any depth."""
    return tree_decks(deck.owner_id).filter(is_beneath(deck))


def with_all_beneath(deck: Deck) -> QuerySet[Deck]:
    is_inside = Q(kind=Deck.Kind.WORDS) & is_beneath(deck)
    return Deck.objects.filter(Q(pk=deck.pk) | is_inside, owner=deck.owner_id)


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


def is_beneath(deck: Deck) -> Q:
    if not deck.is_in_tree:
        return Q(pk__in=[])
    start = deck.name + SEPARATOR
    return Q(name__startswith=start) & ~Q(name__startswith=f"{start}:")
