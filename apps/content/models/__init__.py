from .bin import BinEntry
from .decks import Deck, DeckItem, Direction
from .items import Item
from .media import Attachment, Media
from .sources import Citation, Source, SourceRevision, SourceSpan
from .words import ItemWord

__all__ = [
    "Attachment",
    "BinEntry",
    "Citation",
    "Deck",
    "DeckItem",
    "Direction",
    "Item",
    "ItemWord",
    "Media",
    "Source",
    "SourceRevision",
    "SourceSpan",
]
