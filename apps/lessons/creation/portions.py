"""Cutting a text into pieces that a model has room for."""

import json

from apps.lessons.reading.quotes import pieces
from apps.llm.tokens import estimate_tokens
from apps.material.spans import Span

# With less room than this the run fails as too large, which beats a run for every few words.
MIN_TOKENS = 100


def tokens_as_sent(text: str) -> int:
    """As a string in JSON, with the comma that follows it."""
    return estimate_tokens(json.dumps(text, ensure_ascii=False)) + 1


def portions(text: str, *, size: int, tokens: int) -> list[Span]:
    """As `pieces`, but shorter where the text is dense, as Chinese or a table of figures is."""
    tokens = max(tokens, MIN_TOKENS)
    size = max(1, min(size, len(text) * tokens // tokens_as_sent(text)))
    found = []
    for piece in pieces(text, size):
        if tokens_as_sent(piece.text) <= tokens:
            found.append(piece)
        else:
            parts = portions(piece.text, size=len(piece.text) * 2 // 3, tokens=tokens)
            found += [Span(piece.start + p.start, piece.start + p.end, p.text) for p in parts]
    return found
