"""Mochi's cards: a line of `---` between the sides."""

import re
from collections.abc import Callable, Iterator

from .inline import gap_cards, has_gap, with_gaps
from .lines import Card, Line, paragraphs_of, without_titles

WEAK_SIGN = re.compile(r"^---[ \t]*+$|\{\{", re.MULTILINE)
_BETWEEN_SIDES = "---"

Side = list[Line]


def read_cards(lines: list[Line]) -> list[Card]:
    """Another kind of rule, a blank line or every second `---` can stand between cards."""
    parts = _split(lines, lambda line: line.is_rule and line.text != _BETWEEN_SIDES)
    if len(parts) > 1 and all(len(_sides(part)) <= 3 for part in parts):
        return [card for part in parts for card in _card(_sides(part))]
    return [card for part in parts for card in _cards(_sides(part))]


def _split(lines: list[Line], is_between: Callable[[Line], bool]) -> list[Side]:
    parts: list[Side] = [[]]
    for line in lines:
        if is_between(line):
            parts.append([])
        else:
            parts[-1].append(line)
    return list(filter(None, parts))


def _sides(lines: list[Line]) -> list[Side]:
    return _split(lines, lambda line: line.is_rule)


def _cards(sides: list[Side]) -> Iterator[Card]:
    inner = [paragraphs_of(side) for side in sides[1:-1]]
    if len(sides) > 3 and sum(len(each) > 1 for each in inner) * 3 < len(inner):
        for start in range(0, len(sides), 2):
            yield from _card(sides[start : start + 2]) or [Card(sides[start])]
        return
    current: list[Side] = []
    for place, side in enumerate(sides):
        paragraphs = paragraphs_of(side)
        is_last = place == len(sides) - 1
        answer = paragraphs.pop(0) if place else []
        question = paragraphs.pop() if paragraphs and not is_last else []
        with_own_gaps, lead = [], []
        for paragraph in paragraphs:
            if _has_gaps(paragraph):
                with_own_gaps += gap_cards(without_titles(paragraph), together=True)
            elif not place and len(sides) == 2:
                lead += paragraph  # A file of one card has all its paragraphs.
            elif place and not (paragraph[0].is_heading and len(paragraph) == 1):
                answer += paragraph
        current += [answer] if answer else []
        if question or is_last:
            yield from _card(current)
            current = [lead + question]
        yield from with_own_gaps


def _has_gaps(side: Side) -> bool:
    return any("{{" in line.body and has_gap(line) for line in side)


def _card(sides: list[Side]) -> list[Card]:
    """Sides after the second are kept as notes. One side alone is a card only if it has gaps."""
    if not sides:
        return []
    front, *others = sides
    front, has_gaps = without_titles(front), _has_gaps(front)
    if not (others or has_gaps):
        return []
    notes = [line for side in others[1:] for line in side]
    back = others[0] if others else []
    return [Card(with_gaps(front, together=True) if has_gaps else front, back, notes)]
