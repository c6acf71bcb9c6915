"""What a search means, as conditions on items and cards. As in Anki, it is cards that match."""

from collections.abc import Callable
from functools import reduce
from operator import and_, or_

from django.db.models import Q

from ..syntax import AllOf, Node, Not, Term
from . import cards, history, items, text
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
    "sc": text.words,
    "tag": text.tag,
    "w": text.whole_word,
}
NAMES = (*KEYWORDS, *text.ITEM_FIELDS)


def condition_of(node: Node, library: Library) -> Condition:
    if isinstance(node, Term):
        return _meaning(node, library)
    if isinstance(node, Not):
        part = condition_of(node.part, library)
        return Condition(card=~part.on_cards(library)) if part.card else Condition(item=~part.item)
    # With its deepest part first, SQL takes far less of the small stack of SQLite's parser.
    parts = [condition_of(part, library) for part in sorted(node.parts, key=_depth, reverse=True)]
    if isinstance(node, AllOf):
        of_item = reduce(and_, (part.item for part in parts), Q())
        return Condition(of_item, reduce(and_, (part.card for part in parts), Q()))
    of_item = reduce(or_, (part.item for part in parts if not part.card), Q())
    if not any(part.card for part in parts):
        return Condition(item=of_item)
    choices = [*(part for part in parts if part.card), Condition(item=of_item)]
    return Condition(card=reduce(or_, (choice.on_cards(library) for choice in choices)))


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
