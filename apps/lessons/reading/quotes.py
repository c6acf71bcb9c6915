"""Handing a text to a model in pieces, and finding what it quotes."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from apps.material.spans import Span

_QUOTE_MARKS = "\"'`´‘’‚‛“”„‟«»‹›「」『』"
_SIGNIFICANT = re.compile(rf"[^\s{_QUOTE_MARKS}]")
_BOUNDARIES = [
    re.compile(pattern) for pattern in (r"\n[ \t]*\n", r"[.!?][\"'’”]?\s|[。！？]", r"\n", r"\s")
]


def pieces(text: str, size: int) -> list[Span]:
    """Verbatim pieces of at most `size` characters that together are the whole text.

    Each ends between paragraphs if it can, else between sentences, lines or words.
    """
    if size < 1:
        raise ValueError("size must be at least 1")
    found = []
    start = 0
    while start < len(text):
        end = len(text) if len(text) - start <= size else _last_boundary(text, start, start + size)
        found.append(Span(start, end, text[start:end]))
        start = end
    return found


def find_quote(text: str, quote: str, *, start: int = 0) -> Span | None:
    """Where the quote first stands from `start` on, forgiving only white space and quote marks."""
    wanted = "".join(_SIGNIFICANT.findall(quote))
    bare, offsets = _significant(text)
    index = bare.find(wanted, bisect_left(offsets, start)) if wanted else -1
    while index >= 0:
        first, end = offsets[index], offsets[index + len(wanted) - 1] + 1
        # "possible" is no quote of "impossible".
        if not inside_word(text, first) and not inside_word(text, end):
            exact = text.find(quote.strip(), max(start, first - 3), end + 3)
            if exact >= 0:
                first, end = exact, exact + len(quote.strip())
            return Span(first, end, text[first:end])
        index = bare.find(wanted, index + 1)
    return None


def inside_word(text: str, index: int) -> bool:
    around = text[index - 1 : index + 1] if index else ""
    return len(around) == 2 and all(
        each.isdigit() or each.lower() != each.upper() for each in around
    )


def _last_boundary(text: str, start: int, limit: int) -> int:
    for boundary in _BOUNDARIES:
        if ends := [found.end() for found in boundary.finditer(text, start, limit)]:
            return ends[-1]
    return limit


@lru_cache(maxsize=1)
def _significant(text: str) -> tuple[str, Sequence[int]]:
    offsets = array("I", (found.start() for found in _SIGNIFICANT.finditer(text)))
    return "".join(text[offset] for offset in offsets), offsets
