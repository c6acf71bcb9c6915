"""Printed lines as stanzas of verse lines."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from apps.material.credits import is_section
from apps.material.spans import Line, Span, blocks_of, initial, span_of

_RIGHT_NUMBER = re.compile(r"(?:(?<=\s)|(?<=[^\W\d])|(?<=\D[.,;:!?]))[(\[]?(\d{1,4})[)\]]?$")
_LEFT_NUMBER = re.compile(r"[(\[]?(\d{1,4})[.):\]]?(?:\s+|(?=[A-Z]))")


def line_spacing(lines: list[Line]) -> int:
    """How many blank lines part two lines of one stanza: 1 in a double-spaced paste."""
    gaps = Counter(line.gap for line in lines[1:])
    # The title and the author may still touch.
    if not gaps or gaps[0] > min(2, 0.15 * len(lines)):
        return 0
    return gaps.most_common(1)[0][0]


def stanzas_of(text: str, lines: list[Line]) -> tuple[tuple[Span, ...], ...]:
    turnovers = _turnovers(lines)
    numbered_left, numbered_right = _is_numbered_left(lines), _counts_lines(lines, _right_number)
    stanzas: list[list[tuple[int, int]]] = []
    for block in blocks_of(lines, spacing=line_spacing(lines)):
        stanzas.append([])
        for line in block:
            if is_section(line.text):
                if not _is_line_number(line, len(stanzas[-1])):
                    stanzas.append([])
                continue
            start, end = _without_numbers(text, line, left=numbered_left, right=numbered_right)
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
    in_steps = len(numbers) > 1 and steps <= {1, 3, 4, 5, 10} and numbers[0] < 1000
    return numbers == [5] or in_steps or _counts_lines(lines, _left_number)


def has_margin_numbers(lines: list[Line]) -> bool:
    """Every few lines. Numbers on line after line are a list's, unless they all run on as verse."""
    runs_on = 5 * sum(line.text.endswith((",", ";")) for line in lines) >= len(lines)
    for number_of in (_left_number, _right_number):
        numbered = [bool(number_of(line)) for line in lines]
        are_apart = not any(map(all, pairwise(numbered)))
        are_most = 5 * sum(numbered) > 4 * len(lines)
        if (are_apart or (are_most and runs_on)) and _counts_lines(lines, number_of):
            return True
    return False


def _left_number(line: Line) -> int | None:
    found = _LEFT_NUMBER.match(line.text)
    return int(found[1]) if found else None


def _right_number(line: Line) -> int | None:
    found = _RIGHT_NUMBER.search(line.text)
    return int(found[1]) if found else None


def _counts_lines(lines: list[Line], number_of: Callable[[Line], int | None]) -> bool:
    """Whether its numbers rise by just as much as there are lines between them."""
    verse = [line for line in lines if not is_section(line.text)]
    numbered = [(place, number) for place, line in enumerate(verse) if (number := number_of(line))]
    agreeing = sum(b[0] - a[0] == b[1] - a[1] for a, b in pairwise(numbered))
    return agreeing > 0 and agreeing >= 0.75 * (len(numbered) - 1)


def _without_numbers(text: str, line: Line, *, left: bool, right: bool) -> tuple[int, int]:
    raw = text[line.start : line.end]
    start, end = 0, len(raw)
    if number := _RIGHT_NUMBER.search(raw):
        before = raw[: number.start()]
        in_margin = before.endswith(("  ", "\t", "\t ", "\u00a0 ", "\u00a0\u00a0"))
        is_a_fifth = before[-1].isspace() and int(number[1]) % 5 == 0 and len(number[1]) < 4
        if right or in_margin or is_a_fifth:
            end = number.start()
    if left and (number := _LEFT_NUMBER.match(raw, 0, end)) and number.end() < end:
        start = number.end()
    return line.start + start, line.start + end
