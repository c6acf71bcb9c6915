"""Telling prose from verse, and prose as paragraphs of sentences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from apps.material.sentences import sentences_of
from apps.material.spans import (
    BULLET,
    UNSPACED,
    Line,
    Span,
    ends_clause,
    ends_sentence,
    initial,
    span_of,
    width,
)

from .verse import line_spacing

_UNSPACED = re.compile(f"[{UNSPACED}]")
_SENTENCE_INSIDE = re.compile(r"\w\w[.!?] [^\W\d]")
_SPEECH = re.compile(r"[—–\"“„«»「]|[^\W\d][\w .]{0,20}[:：]")


@dataclass(frozen=True)
class Paragraph(Span):
    sentences: tuple[Span, ...]


def is_prose(lines: list[Line]) -> bool:
    """In verse the poet ends the lines. In prose the margin or the paragraph does."""
    if len(lines) < 2 or _is_hard_wrapped(lines):
        return True
    items = [line.text for line in lines if BULLET.match(line.text)]
    # Numbered verse runs on from line to line; the steps of a recipe do not.
    if len(items) > len(lines) / 2 and _share(item.endswith((",", ";")) for item in items) < 0.2:
        return True
    total = sum(len(line.text) for line in lines)
    closed = [line.text for line in lines if ends_sentence(line.text) or line.text.endswith(":")]
    if sum(len(text) for text in closed if width(text) > 120) > 0.35 * total:
        return True
    if sum(len(line.text) for line in lines if width(line.text) > 400) > 0.5 * total:
        return True
    return sum(map(len, closed)) > 0.8 * total and not _is_end_stopped_verse(lines)


def paragraphs_of(text: str, lines: list[Line], language: str) -> tuple[Paragraph, ...]:
    wrapped, margin = _is_hard_wrapped(lines), _margin(lines)
    spacing = line_spacing(lines) if wrapped else 0
    starts = [(line.start, line.end) for line in lines[:1]]
    for above, line in pairwise(lines):
        runs_on = initial(line.text).islower() and not ends_sentence(above.text)
        full = _needed(above, line) > 0.8 * margin
        indented = line.indent > above.indent and ends_sentence(above.text)
        joins = (runs_on and width(above.text) > 30) or (wrapped and full and not indented)
        if joins and line.gap <= spacing and not BULLET.match(line.text):
            starts[-1] = starts[-1][0], line.end
        else:
            starts.append((line.start, line.end))
    return tuple(_paragraph(text, start, end, language) for start, end in starts)


def _paragraph(text: str, start: int, end: int, language: str) -> Paragraph:
    bullet = BULLET.match(text, start, end)
    sentences = sentences_of(text, language, bullet.end() if bullet else start, end)
    return Paragraph(start, end, span_of(text, start, end).text, tuple(sentences))


def _is_hard_wrapped(lines: list[Line]) -> bool:
    margin, spacing = _margin(lines), line_spacing(lines)
    breaks = [
        (above, line)
        for above, line in pairwise(lines)
        if line.gap <= spacing and not BULLET.match(line.text) and not ends_sentence(above.text)
    ]
    if not breaks or margin > 200:
        return False
    if _share(initial(line.text).isupper() for _, line in breaks) > 0.6:
        return False
    if _share(ends_clause(above.text) for above, _ in breaks) > 0.4 and len(breaks) > 2:
        return False
    if _is_narrow_column(lines, breaks, margin):
        return True
    if margin >= 50:
        # Counting characters only roughly measures a line set in proportional type.
        return _share(_needed(*pair) > 0.85 * margin for pair in breaks) >= 0.7
    exact = _share(_needed(*pair) > margin for pair in breaks)
    return margin >= 28 and len(breaks) >= 4 and exact >= 0.9


def _is_narrow_column(lines: list[Line], breaks: list[tuple[Line, Line]], margin: int) -> bool:
    """As copied from a PDF: full lines that end anywhere, and sentences that end inside them."""
    if len(breaks) < 5 or margin < 20:
        return False
    inside = sum(len(_SENTENCE_INSIDE.findall(line.text)) for line in lines)
    at_ends = sum(ends_sentence(line.text) for line in lines)
    are_full = _share(_needed(*pair) > 0.8 * margin for pair in breaks) >= 0.85
    are_open = _share(ends_clause(above.text) for above, _ in breaks) <= 0.25
    return are_full and are_open and inside >= max(at_ends / 2, 1)


def _is_end_stopped_verse(lines: list[Line]) -> bool:
    """Short lines that each end a sentence, but keep to a measure or rhyme."""
    if max(width(line.text) for line in lines) > 70:
        return False
    if _share(bool(_SPEECH.match(line.text)) for line in lines) > 0.3:
        return False
    if _UNSPACED.match(initial(lines[0].text)):
        measured = _share(len(above.text) == len(line.text) for above, line in pairwise(lines))
        clauses = [clause for line in lines for clause in re.findall(r"\w+", line.text)]
        return measured > 0.6 or _share(len(clause) <= 7 for clause in clauses) > 0.85
    endings = [re.sub(r"\W", "", line.text)[-2:] for line in lines]
    rhymes = (ending in endings[index + 1 : index + 3] for index, ending in enumerate(endings))
    return len(lines) >= 4 and _share(rhymes) >= 0.4


def _margin(lines: list[Line]) -> int:
    """The usual greatest width: an address or a heading may stick out beyond it."""
    widths = sorted(width(line.text) for line in lines)
    return widths[len(widths) * 19 // 20] if widths else 0


def _needed(above: Line, line: Line) -> int:
    """How wide a line would be with the next word on it."""
    word = line.text[:1] if _UNSPACED.match(line.text) else line.text.partition(" ")[0]
    return width(above.text) + 1 + width(word)


def _share(facts: Iterable[bool]) -> float:
    listed = list(facts)
    return sum(listed) / len(listed)
