"""Finding what a model quotes. It tends to give a quote the capital and full stop of a sentence."""

import re
from functools import lru_cache

from apps.material.spans import Span

from .quotes import find_quote

_STOPS = ".,;:!?…。、！？؟।"
_OPENING = " \n\"'‘“„«「『*_"
_ENDING = f"{_STOPS} \n\"'’”»」』*_"
_DECIMALS = re.compile(r"\d[.,]\d")


def find_model_quote(text: str, quote: str) -> Span | None:
    """The text's own words, where the quote differs at most in case and the marks round it."""
    if found := find_quote(text, quote):
        return found
    words = quote.rstrip(_ENDING)
    found = find_quote(_lower(text), _lower(words.lstrip(_OPENING)))
    # "It costs 3." is no quote of "It costs 3.50".
    if found is None or _DECIMALS.match(text, found.end - 1):
        return None
    has_stop = words != quote.rstrip() and found.end < len(text) and text[found.end] in _STOPS
    end = found.end + has_stop
    return Span(found.start, end, text[found.start : end])


@lru_cache(maxsize=2)
def _lower(text: str) -> str:
    """Keeps every character in its place: İ is the only one whose lower case is longer."""
    return text.replace("İ", "i").lower().replace("ς", "σ")
