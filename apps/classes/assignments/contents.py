"""Which items an assignment asks for. It follows the teacher's deck."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from uuid import UUID

from django.db.models import Count, Max, Q, Sum

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content import tree
from apps.content.deck_names import SEPARATOR
from apps.content.models import Deck, DeckItem, Item
from apps.memory.models import Card
from apps.practice.exercises.typed import Typed

from ..limits import MAX_ASSIGNED_ITEMS
from ..models import Assignment
from ..queries import entries_shared_with
from .counting import recount


def keep_current(assignments: Sequence[Assignment], reader: Learner) -> None:
    """One query, unless a teacher has changed a deck. Each needs its `deck` read already.

    These rows are the class's, so whichever of its members first notices a change writes it.
    """
    versions = _versions({each.deck for each in assignments})
    for each in assignments:
        if each.version != versions[each.deck_id]:
            each.version, each.keys = versions[each.deck_id], markable_keys(each.deck)
            each.size = len(each.keys)
            rows = Assignment.objects.filter(pk=each.pk)
            with learner_lock(reader.pk):
                rows.update(version=each.version, keys=each.keys, size=each.size)
                recount(each, each.work.all())


def markable_keys(deck: Deck) -> list[str]:
    """A card whose answer is a picture or a long text can only be judged by its learner."""
    entries = entries_shared_with(deck).order_by("deck", "position")
    keys = dict(entries.values_list("item", "item__uuid")[:MAX_ASSIGNED_ITEMS])
    if deck.kind == Deck.Kind.LESSON:
        return list(map(str, keys.values()))
    cards = Card.objects.filter(item__in=keys).select_related("item")
    markable = {card.item_id for card in cards if Typed().applies_to(card)}
    return [str(key) for pk, key in keys.items() if pk in markable]


def items_by_key(keys: Iterable[UUID | str]) -> dict[str, Item]:
    return {str(item.uuid): item for item in Item.objects.filter(uuid__in=keys)}


def _versions(decks: set[Deck]) -> dict[int, str]:
    if not decks:
        return {}
    trees = Q()
    for deck in decks:
        trees |= Q(tree.is_in_tree_of(deck), owner=deck.owner_id)
    rows = (
        DeckItem.objects.filter(deck__in=Deck.objects.filter(trees))
        .values_list("deck", "deck__owner", "deck__name")
        .annotate(Count("id"), Sum("item"), Max("item__edited_at"))
        .order_by("deck")
    )
    parts = defaultdict(list)
    for row in rows:
        pk, owner_id, name = row[:3]
        for deck in decks:
            if pk == deck.pk or (
                owner_id == deck.owner_id and name.startswith(deck.name + SEPARATOR)
            ):
                parts[deck.pk].append(row)
    return {d.pk: blake2b(repr(parts[d.pk]).encode(), digest_size=16).hexdigest() for d in decks}
