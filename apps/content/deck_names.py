"""A deck's name is its path: `German::Verbs` is the deck Verbs inside the deck German."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .limits import MAX_DECK_DEPTH, MAX_DECK_NAME_LENGTH

SEPARATOR = "::"
UNNAMED = "Untitled"
_LEADING = re.compile(r"^[\s:]+")
_NUMBER = re.compile(r"[0-9]+")


def parts_of(name: str) -> list[str]:
    """A part may end in a colon, so `Note:::A` is A inside “Note:”. Empty parts are dropped."""
    first, *rest = name.rsplit(SEPARATOR)
    parts = [first.strip(), *(_LEADING.sub("", part).rstrip() for part in rest)]
    return [part for part in parts if part]


def joined(parts: Iterable[str]) -> str:
    return SEPARATOR.join(filter(None, parts))


def parent_name(name: str) -> str:
    """Of a tidy name. It is empty at the top."""
    return name.rpartition(SEPARATOR)[0]


def last_part(name: str) -> str:
    return name.rpartition(SEPARATOR)[2]


def names_above(name: str) -> list[str]:
    """From the top down."""
    parts = parts_of(name)
    return [joined(parts[:depth]) for depth in range(1, len(parts))]


def tidy_name(name: str) -> str:
    """As it is stored. What is too deep or too long is folded into the last part."""
    parts = parts_of(name) or [UNNAMED]
    parts[MAX_DECK_DEPTH - 1 :] = [" – ".join(parts[MAX_DECK_DEPTH - 1 :])]
    if len(joined(parts)) <= MAX_DECK_NAME_LENGTH:
        return joined(parts)
    # The start of a name gives its place, and the end tells it from its neighbours.
    *kept, last = filter(None, parts)
    while len(joined(kept)) > MAX_DECK_NAME_LENGTH * 3 // 4:
        last = f"{kept.pop()} – {last}"
    room = MAX_DECK_NAME_LENGTH - len(joined([*kept, "…"]))
    return joined([*kept, last if len(last) <= room else f"…{last[-room:]}"])


def with_suffix(name: str, suffix: str) -> str:
    """Such as “ (copy)”. A name that has no room for it is shortened."""
    return tidy_name(name + suffix)


@lru_cache(maxsize=4096)
def sort_key(name: str) -> str:
    """So that Chapter 2 comes before Chapter 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(10), name.casefold())


def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return tidy_name(name).casefold()
