"""`tag:`, which also finds the tags beneath the one that it names: `a` finds `a::b`."""

from django.db.models import Q

from apps.content.word_index import having_tag

from ..patterns import Pattern, like
from ..syntax import Term
from .base import EVERYTHING, NOTHING, Condition, Library
from .text import TAGS_START


def tag(term: Term, library: Library) -> Condition:
    by_reading, name = tag_by_reading(term, library), Pattern.of(term.value).literal
    if not name or term.value == "none":
        return by_reading
    return Condition(lists=(having_tag(library.learner.pk, name, by_reading.item),))


def tag_by_reading(term: Term, library: Library) -> Condition:
    if term.value == "none":
        return Condition(item=Q(tags=""))
    if term.value == "*":
        return Condition(item=EVERYTHING)
    if not term.value or " " in term.value:
        return Condition(item=NOTHING)
    pattern = Pattern.of(term.value)
    loosely = _has_tag(pattern.as_like())
    if not (pattern.has_inner_star or pattern.has_underscore):
        return Condition(item=loosely)
    # To LIKE, a wildcard may be the space between two tags. A regex knows better, but is slow.
    surely = Q(search_text__regex=f"{TAGS_START}.* {pattern.as_regex('[^ ]')}(?: |::)")
    if not pattern.has_inner_star:
        surely = _has_tag(pattern.as_like(underscore=r"\_")) | surely
    return Condition(item=loosely & surely)


def _has_tag(name: str) -> Q:
    """The first test rules out most items, at half the cost of the others."""
    start = f"%{TAGS_START}% {name}"
    return like(f"{start}%") & (like(f"{start} %") | like(f"{start}::%"))
