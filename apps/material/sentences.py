"""The one sentence splitter."""

from collections.abc import Iterator
from itertools import pairwise

import sentencex

from .spans import Span, span_of

# The library slows down on a paragraph of book length.
CHARACTERS_PER_CALL = 5000


def sentences_of(text: str, language: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of the paragraph `text[start:end]`."""
    while start < end:
        stop = min(end, start + CHARACTERS_PER_CALL)
        found = sentencex.get_sentence_boundaries(language, text[start:stop].replace("\n", " "))
        cuts = [start + each["start_index"] for each in found[1:]]
        if stop == end or not cuts:
            cuts.append(stop)
        spans = (span_of(text, *ends) for ends in pairwise([start, *cuts]))
        yield from (span for span in spans if span.text)
        start = cuts[-1]
