from dataclasses import dataclass

from django.db.models import Func, IntegerField, OuterRef

from apps.content.models import Deck, DeckItem
from apps.content.queries import word_decks
from apps.leitner.workload import Workload

_SIZE = DeckItem.objects.filter(deck=OuterRef("pk")).values(
    size=Func(template="COUNT(*)", output_field=IntegerField())
)


@dataclass(frozen=True)
class DeckTile:
    deck: Deck
    items: int
    due: int


def deck_tiles(workload: Workload) -> list[DeckTile]:
    """The learner's decks, those with the most due first."""
    due = workload.due_by_deck
    tiles = [
        DeckTile(deck, vars(deck)["size"], 0 if deck.paused else due.get(deck.pk, 0))
        for deck in word_decks(workload.learner).annotate(size=_SIZE)
    ]
    return sorted(tiles, key=lambda tile: (tile.deck.paused, -tile.due))
