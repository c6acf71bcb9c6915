"""Which parts of a long text a model is shown in order to answer a question."""

import math

from apps.content.search import fold

from .portions import portions, tokens_as_sent

MAX_LENGTH = 60_000
MAX_EXTRACT_LENGTH = 2000
MIN_EXTRACTS = 6


def extracts(text: str, question: str, *, tokens: int) -> list[str]:
    """All of a text that fits. Otherwise what is most like the question, or an even spread."""
    if len(text) <= MAX_LENGTH and tokens_as_sent(text) <= tokens:
        return [text]
    cut = portions(text, size=MAX_EXTRACT_LENGTH, tokens=tokens // MIN_EXTRACTS)
    parts = [piece.text for piece in cut]
    if question:
        likeness = _likeness(parts, question)
        ranked = sorted(range(len(parts)), key=lambda index: -likeness[index])
    else:
        ranked = _spread(len(parts))
    chosen: list[int] = []
    length = 0
    for index in ranked:
        length, tokens = length + len(parts[index]), tokens - tokens_as_sent(parts[index])
        if chosen and (length > MAX_LENGTH or tokens < 0):
            break
        chosen.append(index)
    return [parts[index] for index in sorted(chosen)]


def _spread(count: int) -> list[int]:
    """The two ends, the middle, the quarters and so on: however many are taken, they are spread."""
    halvings = (2**power for power in range(count.bit_length() + 1))
    steps = (step * (count - 1) // parts for parts in halvings for step in range(parts + 1))
    return list(dict.fromkeys(steps))


def _likeness(parts: list[str], question: str) -> list[float]:
    """Runs of letters stand in for words, so endings and unspaced scripts need no rules."""
    folded, asked = [fold(part) for part in parts], fold(question)
    scores = [0.0] * len(parts)
    for run in sorted({asked[at : at + size] for size in (2, 4) for at in range(len(asked))}):
        holders = [index for index, part in enumerate(folded) if run in part]
        for index in holders:
            scores[index] += math.log(len(parts) / len(holders))
    return scores
