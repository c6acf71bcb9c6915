"""What a search means, as conditions on items and cards. As in Anki, it is cards that match."""

from collections.abc import Callable
from functools import reduce
from operator import and_, or_

from django.db.models import Q

from ..syntax import AllOf, Node, Not, Term
from . import cards, history, items, tags, text
from .base import Condition, Library

KEYWORDS: dict[str, Callable[[Term, Library], Condition]] = {
    "added": items.added,
    "card": cards.template,
    "cid": cards.card_id,
    "deck": items.deck,
    "edited": items.edited,
    "flag": cards.flag,
    "introduced": cards.introduced,
    "is": cards.state,
    "mid": items.note_type_id,
    "nc": text.words,
    "nid": items.number,
    "note": items.note_type,
    "prop": cards.figure,
    "rated": history.rated,
    "re": text.regex,
    "tag": tags.tag,
    "w": text.whole_word,
}
NAMES = (*KEYWORDS, *text.ITEM_FIELDS)
MAX_INDEXED_LEVEL = 3  # Any deeper, the SQL that finds a tag by its index is too much for SQLite.


def condition_of(node: Node, library: Library, level: int = 0) -> Condition:
    if isinstance(node, Term):
        if level > MAX_INDEXED_LEVEL and node.name.lower() == "tag":
            return tags.tag_by_reading(node, library)
        return _meaning(node, library)
    if isinstance(node, Not):
        part = condition_of(node.part, library, level)
        if part.card:
            return Condition(card=~part.on_cards(library))
        return Condition(item=~part.on_items)
    # With its deepest part first, SQL takes far less of the small stack of SQLite's parser.
    nodes = sorted(node.parts, key=_depth, reverse=True)
    parts = [condition_of(part, library, level + 1) for part in nodes]
    return _all_of(parts) if isinstance(node, AllOf) else _any_of(parts, library)


def _all_of(parts: list[Condition]) -> Condition:
    about_cards = [part for part in parts if part.card]
    return Condition(
        item=reduce(and_, (part.item for part in parts), Q()),
        card=reduce(and_, (part.card for part in parts), Q()),
        lists=tuple(ids for part in parts for ids in part.lists),
        items_of_card=about_cards[0].items_of_card if len(about_cards) == 1 else None,
    )


def _any_of(parts: list[Condition], library: Library) -> Condition:
    of_item = Condition(item=reduce(or_, (part.on_items for part in parts if not part.card), Q()))
    about_cards = [part for part in parts if part.card]
    if not about_cards:
        return of_item
    return Condition(card=reduce(or_, (each.on_cards(library) for each in (*about_cards, of_item))))


def _depth(node: Node) -> int:
    if isinstance(node, Term):
        return 0
    return _depth(node.part) if isinstance(node, Not) else 1 + max(map(_depth, node.parts))


def _meaning(term: Term, library: Library) -> Condition:
    """What names no keyword and no field is text, as `3:4` and an address are."""
    if keyword := KEYWORDS.get(term.name.lower()):
        return keyword(term, library)
    if term.name and text.has_field(term.name, library):
        return text.field(term, library)
    return text.anywhere(term.text, library)
