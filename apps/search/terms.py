"""Writing the search language. Whatever a name holds, it stays a name."""

import re
from collections.abc import Iterable

from apps.content.limits import MAX_QUERY_LENGTH
from apps.content.search import SECTION_ENDS

from .conditions import NAMES
from .limits import MAX_TERMS
from .patterns import Pattern
from .syntax import AllOf, Term, parse, requirements, written

SPECIAL = re.compile(r'[\\"*_]')
NEEDS_QUOTES = re.compile(r"[\s()“„]|^-|^(?:or|and)$", re.IGNORECASE)


def text_term(text: str) -> str:
    """Finds exactly this text, which must not be empty."""
    return _quoted(_escaped(text).replace(":", r"\:"))


def every_word(text: str) -> str:
    """Finds what has each of its words, as far as the limits go. It is never a mistake."""
    words = SECTION_ENDS.sub(" ", text[:MAX_QUERY_LENGTH]).split()
    return " ".join(map(text_term, words[:MAX_TERMS]))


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


def plain_words(search: str) -> str:
    """Its words and phrases, for texts that are no items. Empty if it asks for anything else."""
    parts = requirements(parse(search))
    terms = [part for part in parts if isinstance(part, Term) and part.name.lower() not in NAMES]
    patterns = [Pattern.of(term.text, str) for term in terms if len(terms) == len(parts)]
    return " ".join(text for pattern in patterns for run in pattern.runs for text in run)


def _escaped(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", text)


def _quoted(text: str) -> str:
    return f'"{text}"' if NEEDS_QUOTES.search(text) else text
