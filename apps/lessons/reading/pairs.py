"""Terms and their definitions."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from apps.content.separators import Strength, spellings_in_any_text
from apps.material.spans import (
    BULLET,
    Line,
    Span,
    blocks_of,
    ends_clause,
    ends_sentence,
    initial,
    span_of,
    width,
)

MAX_TERM_WIDTH = 70

# Between two that a list uses equally often, the earlier wins.
_SEPARATORS = spellings_in_any_text(Strength.CLEAR)
_WEAK_SEPARATORS = spellings_in_any_text(Strength.WEAK)
_BARE_SEPARATORS = spellings_in_any_text(Strength.BARE)
_COLUMN_NAMES = re.compile(
    r"(?:term|word|concept|front|question|definition|meaning|translation|back|answer|english"
    r"|spanish|french|german|italian|portuguese|japanese|chinese|korean|russian)s?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Pair:
    term: Span
    definition: Span

    @property
    def start(self) -> int:
        return self.term.start

    @property
    def end(self) -> int:
        return self.definition.end


def pairs_of(text: str, lines: list[Line], *, forced: bool = False) -> tuple[Pair, ...]:
    """The entries, side by side or stacked, whichever way accounts for more of the text.

    Once the learner has said that this is a list, weaker signs of an entry are enough.
    """
    pairs = _side_by_side(text, lines, _SEPARATORS)
    for others in (_stacked(text, lines), _alternating(text, lines)):
        if len(others) > max(1, len(pairs)) and _coverage(others, lines) > _coverage(pairs, lines):
            pairs = others
    if _coverage(pairs, lines) < 0.5:
        marks = _WEAK_SEPARATORS + (_BARE_SEPARATORS if forced else [])
        weak = [_side_by_side(text, lines, [mark]) for mark in marks]
        if forced:
            weak.append(_stacked(text, lines, forced=True))
        else:
            weak = [found for found in weak if len(found) > 2 and _coverage(found, lines) > 0.9]
        pairs = max([pairs, *weak], key=len)
    if pairs and names_columns(text[pairs[0].start : pairs[0].end]):
        del pairs[0]
    return tuple(pairs)


def names_columns(line: str) -> bool:
    words = re.findall(r"\w+", line)
    parted = len(words) == 2 and line != " ".join(words)
    return parted and all(map(_COLUMN_NAMES.fullmatch, words))


def is_list(pairs: Sequence[Pair], lines: list[Line]) -> bool:
    if len(pairs) < 2 or _coverage(pairs, lines) < 0.6 or _swallows_verse(pairs, lines):
        return False
    definitions = [pair.definition.text for pair in pairs]
    # In a play the same few "terms" speak again and again.
    spoken = sum(map(ends_clause, definitions)) > 0.6 * len(pairs)
    if len({pair.term.text for pair in pairs}) <= (0.8 if spoken else 0.5) * len(pairs):
        return False
    # Verse runs on past the end of the line, and may have its lines numbered.
    run_on = sum(definition.endswith(tuple(",-–—，")) for definition in definitions)
    numbered = all(
        pair.term.text == str(number) and " " in pair.definition.text
        for number, pair in enumerate(pairs, 1)
    )
    return run_on < 0.3 * len(pairs) and not numbered


def _swallows_verse(pairs: Sequence[Pair], lines: list[Line]) -> bool:
    """Long lines with a dash here and there pass for wrapped entries, but for their capitals."""
    starts = [line.start for line in lines]
    wrapped = [
        line
        for pair in pairs
        for line in lines[bisect(starts, pair.definition.start) : bisect(starts, pair.end)]
    ]
    capitalised = sum(initial(line.text).isupper() for line in wrapped)
    return capitalised > max(0.7 * len(wrapped), len(pairs) / 3)


def _coverage(pairs: Sequence[Pair], lines: list[Line]) -> float:
    covered = sum(len(pair.term.text) + 3 + len(pair.definition.text) for pair in pairs)
    return covered / (sum(len(line.text) for line in lines) or 1)


def _side_by_side(text: str, lines: list[Line], separators: list[re.Pattern[str]]) -> list[Pair]:
    uses = Counter(mark for line in lines for mark in separators if _split(text, line, mark))
    ranked = sorted(uses, key=lambda mark: (-uses[mark], separators.index(mark)))
    pairs: list[Pair] = []
    ends: list[int] = []
    entry = above = None
    for line in lines:
        wraps = bool(entry and above and _wraps(entry, above, line))
        # A stray separator in a title, or inside a wrapped definition, starts no entry.
        usable = ranked[:1] if wraps or not pairs else ranked
        pair = next(filter(None, (_split(text, line, mark) for mark in usable)), None)
        if pair and not (entry and wraps and _is_subordinate(line, entry)):
            pairs.append(pair)
            ends.append(line.end)
            entry = line
        elif wraps:
            ends[-1] = line.end
        else:
            entry = None
        above = line
    return [
        Pair(pair.term, span_of(text, pair.definition.start, end))
        for pair, end in zip(pairs, ends, strict=True)
    ]


def _wraps(entry: Line, above: Line, line: Line) -> bool:
    if line.gap or BULLET.match(line.text) or line.end - entry.start > 1000:
        return False
    return width(above.text) > 50 and (line.indent > entry.indent or width(above.text) < 110)


def _is_subordinate(line: Line, entry: Line) -> bool:
    uncapitalised = initial(line.text).islower() and initial(entry.text).isupper()
    return line.indent > entry.indent or (uncapitalised and not ends_sentence(entry.text))


def _split(text: str, line: Line, separator: re.Pattern[str]) -> Pair | None:
    bullet = BULLET.match(text, line.start, line.end)
    start = bullet.end() if bullet else line.start
    found = separator.search(text, start, min(line.end, start + 300))
    if not found:
        return None
    term, definition = span_of(text, start, found.start()), span_of(text, found.end(), line.end)
    return Pair(term, definition) if _is_term(term.text) and definition.text else None


def _is_term(text: str) -> bool:
    return 0 < width(text) <= MAX_TERM_WIDTH and len(text.split()) <= 8 and "。" not in text


def _stacked(text: str, lines: list[Line], *, forced: bool = False) -> list[Pair]:
    """Blocks whose first line is the term and whose other lines define it."""
    pairs = []
    for head, *rest in blocks_of(lines):
        if rest and _is_term(head.text):
            marked = rest[0].text.startswith(": ") or head.text.endswith(":")
            marked |= rest[0].indent > head.indent or ends_sentence(rest[-1].text)
            if forced or (marked and _explains(head, rest)):
                pairs.append(_stack(text, head, rest))
    return pairs


def _alternating(text: str, lines: list[Line]) -> list[Pair]:
    """A term, a sentence, a term, a sentence, to the very end; an odd first line is the title."""
    lines = lines[len(lines) % 2 :]
    couples = list(zip(lines[::2], lines[1::2], strict=True))
    if len(couples) > 2 and all(
        _explains(head, [body]) and ends_sentence(body.text) for head, body in couples
    ):
        return [_stack(text, head, [body]) for head, body in couples]
    return []


def _explains(head: Line, rest: list[Line]) -> bool:
    terse = len(head.text.split()) <= 4 and not ends_clause(head.text.removesuffix(":"))
    brief = sum(len(line.text) for line in rest) < (300 if rest[0].gap else 600)
    return terse and brief and 2 * len(head.text) < len(rest[0].text)


def _stack(text: str, head: Line, rest: list[Line]) -> Pair:
    bullet = BULLET.match(text, head.start, head.end)
    term = span_of(text, bullet.end() if bullet else head.start, head.end - head.text.endswith(":"))
    return Pair(term, span_of(text, rest[0].start + rest[0].text.startswith(": "), rest[-1].end))
