from collections.abc import Iterable

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.deck_names import joined, last_part, parent_name
from apps.content.models import Deck

from ..models import AnkiDeck


def names_in_anki(owner: Learner, decks: Iterable[Deck]) -> dict[int, str]:
    """By deck id. Anki moves no card that it has, so under a new name a deck would split there."""
    known = dict(AnkiDeck.objects.filter(deck__owner=owner).values_list("deck", "name"))
    by_name = dict(tree.tree_decks(owner.pk).values_list("name", "id"))

    def path(name: str) -> str:
        if not name or by_name.get(name) in known:
            return name and known[by_name[name]]
        return joined([path(parent_name(name)), last_part(name)])

    return {
        deck.pk: known.get(deck.pk) or (path(deck.name) if deck.is_in_tree else deck.name)
        for deck in decks
    }
