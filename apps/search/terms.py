"""Writing the search language. Whatever a name holds, it stays a name."""

import re
from collections.abc import Iterable

from .syntax import AllOf, parse, requirements, written

SPECIAL = re.compile(r'[\\"*_]')
NEEDS_QUOTES = re.compile(r"[\s()“„]|^-|^(?:or|and)$", re.IGNORECASE)


def text_term(text: str) -> str:
    """Finds exactly this text, which must not be empty."""
    return _quoted(_escaped(text).replace(":", r"\:"))


def field_term(name: str, value: str) -> str:
    """Finds the items in which this is the whole of that field."""
    escaped = _escaped(name).replace(":", r"\:"), _escaped(value).replace(":", r"\:")
    return _quoted(":".join(escaped))


def deck_term(name: str) -> str:
    """Finds the deck and those beneath it."""
    return _quoted(f"deck:{_escaped(name)}")


def tag_term(name: str) -> str:
    """Finds the tag and those beneath it. Only in small letters does `none` mean no tag."""
    return _quoted(f"tag:{'None' if name == 'none' else _escaped(name)}")


def number_term(numbers: Iterable[int]) -> str:
    """Finds the items with these numbers. No item has the number 0."""
    return f"nid:{','.join(map(str, numbers)) or 0}"


def all_of(*searches: str) -> str:
    """Finds what each of them finds. Raises `SearchError`."""
    parts = (part for search in searches for part in requirements(parse(search)))
    return written(AllOf(tuple(parts)))


def _escaped(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", text)


def _quoted(text: str) -> str:
    return f'"{text}"' if NEEDS_QUOTES.search(text) else text
