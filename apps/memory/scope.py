"""The quickest way to a deck's cards. If it holds most of a library, that is by the others.

A deck here stands for itself and all beneath it.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import BinEntry, Deck, DeckItem, Direction, Item

from .models import Card
from .models.cards import CardQuerySet

FAR_MORE = 5
"""Following a card to its rows costs about this many times as much as passing them in an index."""


def holds_most(deck: Deck) -> bool:
    """Remembered on the object. It only chooses the way, and both ways find the same cards."""
    if "holds_most" not in vars(deck):
        others = _other_entries(deck).count()
        vars(deck)["holds_most"] = outnumber(tree.entries_in_tree(deck), others)
    return bool(vars(deck)["holds_most"])


def holds_few(deck: Deck) -> bool:
    return outnumber(_other_entries(deck), tree.entries_in_tree(deck).count())


def outnumber(rows: QuerySet[Item] | QuerySet[DeckItem], count: int) -> bool:
    """Whether there are far more rows than that. It reads no more of them than it must."""
    return rows[FAR_MORE * count :].exists()


def binned_cards(learner: Learner) -> CardQuerySet:
    """With those that an unfinished import hides."""
    return Card.with_bin.filter(bin_entry__in=BinEntry.with_imports.filter(owner=learner))


def items_outside(deck: Deck) -> QuerySet[Item, int]:
    """The ids of the owner's other items. Outside the bin, only a grammar factor has no deck."""
    factors = Item.objects.filter(owner=deck.owner_id, kind=Item.Kind.FACTOR)
    in_others = _other_entries(deck).exclude(_holds(deck, "item")).values("item")
    return factors.exclude(_holds(deck, "pk")).values_list("id", flat=True).union(in_others)


def offered_or_held_by(deck: Deck) -> Q:
    """For cards. Most are offered by the deck that holds them, which spares looking them up."""
    return Q(review_deck__in=tree.with_all_beneath(deck)) | Q(_holds(deck, "item"))


def cards_asked_by(deck: Deck) -> CardQuerySet:
    """The same as `Card.objects.asked_by`, in an order that counting them by box need not sort."""
    if deck.paused or deck.archived or deck.kind in Deck.WITH_OWN_SESSIONS or not holds_most(deck):
        return Card.objects.asked_by(deck)
    # Every card that the deck asks is then offered to the daily review, by it or by another.
    owned, studied = Deck.objects.filter(owner=deck.owner_id), tree.studied_with(deck)
    entries = _entries_of("item").exclude(deck__in=owned.exclude(pk__in=studied))
    is_asked = Q(Exists(entries)) & ~Q(variant__in=Direction.values)
    for direction in Direction:
        asking = entries.filter(deck__asks__in=[direction, Deck.Asks.BOTH])
        is_asked |= Q(Exists(asking), variant=direction)
    return Card.objects.filter(Q(review_deck__in=studied) | is_asked, review_deck__in=owned)


def _holds(deck: Deck, item: str) -> Exists:
    """Told which decks to look in, SQLite would look for the item in each of hundreds."""
    return Exists(_entries_of(item).exclude(deck__in=_others(deck)))


def _entries_of(item: str) -> QuerySet[DeckItem]:
    return DeckItem.objects.filter(item=OuterRef(item))


def _others(deck: Deck) -> QuerySet[Deck]:
    return Deck.objects.filter(owner=deck.owner_id).exclude(tree.is_in_tree_of(deck))


def _other_entries(deck: Deck) -> QuerySet[DeckItem]:
    return DeckItem.objects.filter(deck__in=_others(deck))
