"""Tags as a tree: `anatomy::heart` is beneath `anatomy`."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from django.db.models import Count, QuerySet

from apps.content.models import Item
from apps.search.controls import Control, read_controls
from apps.search.errors import SearchError
from apps.search.syntax import Term, parse, with_terms, written
from apps.search.terms import tag_term

SEPARATOR = "::"


@dataclass(frozen=True)
class Tag:
    name: str
    items: int
    """Those that have it or a tag beneath it."""

    @property
    def parent(self) -> str:
        return self.name.rpartition(SEPARATOR)[0]

    @property
    def last_part(self) -> str:
        return self.name.rpartition(SEPARATOR)[2]


def renamed(tag: str, old: str, new: str) -> str:
    """The tag's name once `old`, which may be it or stand above it, is called `new`."""
    parts, depth = tag.split(SEPARATOR), len(old.split(SEPARATOR))
    if SEPARATOR.join(parts[:depth]).casefold() != old.casefold():
        return tag
    return SEPARATOR.join([new, *parts[depth:]])


def with_tag_renamed(search: str, old: str, new: str) -> str:
    """A search that does not name the tag stays as it was typed."""

    def rewritten(term: Term) -> str:
        tag = read_controls(term.written)[Control.TAG]
        name = renamed(tag, old, new)
        return term.written if name == tag else tag_term(name)

    try:
        before = parse(search)
        after = with_terms(before, rewritten)
    except SearchError:
        return search
    return search if after == before else written(after)


def tag_tree(items: QuerySet[Item]) -> list[Tag]:
    """Each followed by those beneath it. One that only stands above others is listed too."""
    spellings: dict[str, str] = {}

    @cache
    def with_those_above(tag: str) -> list[str]:
        names = accumulate(tag.split(SEPARATOR), lambda above, part: above + SEPARATOR + part)
        return [spellings.setdefault(name.casefold(), name) for name in names if name]

    counts: Counter[str] = Counter()
    for tags, number in items.exclude(tags="").values_list("tags").annotate(Count("id")).order_by():
        for name in {name for tag in tags.split() for name in with_those_above(tag)}:
            counts[name] += number
    in_order = sorted(counts, key=lambda name: name.casefold().split(SEPARATOR))
    return [Tag(name, counts[name]) for name in in_order]


def uppermost(tags: list[Tag], count: int) -> list[str]:
    """The names of so many, in their order. Those deepest in the tree are the first to go."""
    kept = set(sorted(tags, key=lambda tag: (tag.name.count(SEPARATOR), -tag.items))[:count])
    return [tag.name for tag in tags if tag in kept]
