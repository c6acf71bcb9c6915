"""Which of the learner's decks each deck of a package is. Either side may have renamed it."""

from collections import Counter
from collections.abc import Mapping

from django.db.models import Q

from apps.accounts.models import Learner
from apps.content.deck_names import last_part, name_key, parent_name
from apps.content.models import Deck, DeckItem

from ..models import AnkiDeck
from ..reading.collection import Collection
from .existing import find_notes

NOTES_SAMPLED = 50


def match_decks(
    owner: Learner, collection: Collection, names: Mapping[str, str], decks: Mapping[int, Deck]
) -> dict[str, Deck]:
    """By key, for those of `names` that the learner has. They include every deck's parents."""
    traded = dict(AnkiDeck.objects.filter(deck__in=list(decks)).values_list("deck", "name"))
    by_key = {name_key(deck.name): deck for deck in reversed(list(decks.values()))}
    known = by_key | {name_key(name): decks[pk] for pk, name in traded.items()}
    matched = {key: known[key] for key in names if key in known}
    if len(matched) == len(names) or not decks:
        return matched
    sizes = dict(collection.deck_sizes())
    for name, guids in sorted(collection.oldest_notes(NOTES_SAMPLED).items()):
        key = name_key(name)
        if key not in names or key in matched:
            continue
        deck = decks.get(_home_of(owner, guids, sizes.get(name, 0)))
        # The decks above it have been renamed too, if it has kept its own name beneath them.
        while deck and key and key not in matched and deck not in matched.values():
            matched[key] = deck
            if last_part(key) != last_part(name_key(traded.get(deck.pk, deck.name))):
                break
            key, deck = parent_name(key), by_key.get(parent_name(name_key(deck.name)))
    return matched


def _home_of(owner: Learner, guids: list[str], size: int) -> int:
    """The id of the deck that holds most of these notes, if they are most of what it traded."""
    item_ids = find_notes(owner, guids).item_ids.values()
    entries = DeckItem.objects.filter(item__in=list(item_ids))
    for deck_id, count in Counter(entries.values_list("deck", flat=True)).most_common(1):
        is_traded = Q(item__exchanges__isnull=False) | Q(item__note__isnull=False)
        traded = DeckItem.objects.filter(is_traded, deck=deck_id).values("item").distinct().count()
        if 2 * count > len(item_ids) and 2 * size * count / len(guids) > traded:
            return deck_id
    return 0
