"""Printed lines as stanzas of verse lines."""

import re
from collections import Counter
from itertools import pairwise

from apps.material.spans import Line, Span, blocks_of, initial, span_of

from .credits import is_section

_RIGHT_NUMBER = re.compile(r"(?<=\s)[(\[]?(\d{1,4})[)\]]?$")
_LEFT_NUMBER = re.compile(r"(\d{1,4})[.):]?(?:\s+|(?=[A-Z]))")


def line_spacing(lines: list[Line]) -> int:
    """How many blank lines part two lines of one stanza: 1 in a double-spaced paste."""
    gaps = Counter(line.gap for line in lines[1:])
    # The title and the author may still touch.
    if not gaps or gaps[0] > min(2, 0.15 * len(lines)):
        return 0
    return gaps.most_common(1)[0][0]


def stanzas_of(text: str, lines: list[Line]) -> tuple[tuple[Span, ...], ...]:
    turnovers = _turnovers(lines)
    numbered_left = _is_numbered_left(lines)
    stanzas: list[list[tuple[int, int]]] = []
    for block in blocks_of(lines, spacing=line_spacing(lines)):
        stanzas.append([])
        for line in block:
            if is_section(line.text):
                if not _is_line_number(line, len(stanzas[-1])):
                    stanzas.append([])
                continue
            start, end = _without_numbers(text, line, numbered_left=numbered_left)
            if line in turnovers and stanzas[-1]:
                start, _ = stanzas[-1].pop()
            stanzas[-1].append((start, end))
    return tuple(tuple(span_of(text, *ends) for ends in stanza) for stanza in stanzas if stanza)


def _is_line_number(line: Line, lines_above: int) -> bool:
    """A margin number that was pasted onto a line of its own does not end the stanza."""
    return lines_above > 0 and line.text.isdecimal() and int(line.text) % 5 == 0


def _turnovers(lines: list[Line]) -> set[Line]:
    """Lines that are only the end of a long line, hung beneath it at a deeper indent."""
    longest = max((len(line.text) for line in lines), default=0)
    hanging: list[Line] = []
    margin = 0
    for above, line in pairwise(lines):
        if not hanging or hanging[-1] is not above:
            margin = above.indent
        needed = len(above.text) + len(line.text.partition(" ")[0]) + 1
        if not line.gap and line.indent > margin and needed > max(45, 0.7 * longest):
            hanging.append(line)
    # Where most of them start with a capital, or no line does, they are indented verse.
    lower = sum(initial(line.text).islower() for line in hanging)
    rest = set(lines) - set(hanging)
    capitalised = sum(initial(line.text).isupper() for line in rest) > 0.8 * len(rest)
    if not capitalised:
        return set()
    return {line for line in hanging if initial(line.text).islower() or 2 * lower > len(hanging)}


def _is_numbered_left(lines: list[Line]) -> bool:
    """Numbers that count up in even steps, as "1914 was the year" does not."""
    numbers = [int(found[1]) for line in lines if (found := _LEFT_NUMBER.match(line.text))]
    steps = {after - before for before, after in pairwise(numbers)}
    return numbers == [5] or (len(numbers) > 1 and steps <= {1, 3, 4, 5, 10} and numbers[0] < 1000)


def _without_numbers(text: str, line: Line, *, numbered_left: bool) -> tuple[int, int]:
    raw = text[line.start : line.end]
    start, end = 0, len(raw)
    if right := _RIGHT_NUMBER.search(raw):
        before = raw[: right.start()]
        in_margin = before.endswith(("  ", "\t", "\t ", "\u00a0 ", "\u00a0\u00a0"))
        if in_margin or (int(right[1]) % 5 == 0 and len(right[1]) < 4):
            end = right.start()
    if numbered_left and (left := _LEFT_NUMBER.match(raw, 0, end)) and left.end() < end:
        start = left.end()
    return line.start + start, line.start + end
