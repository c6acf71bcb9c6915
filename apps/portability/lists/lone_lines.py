"""Lines with no separator: the rest of a long back, as Quizlet writes it, or rows with none."""

import re
from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from .delimited import Delimited
from .headings import is_header
from .table import LoneLines, Row, sample, share
from .typed import MARKER, Typed

_SECTION = re.compile(r"#+ .*|[^\W\d]+ \d+(?:[:.].*)?|\[.*\]|[-=*]{2,}.*")
_FIRST_LETTER = re.compile(r"[^\W\d_]")


def settle_lone_lines(
    rows: list[Row], text: str, splitter: Delimited | Typed, *, join: bool | None
) -> tuple[list[Row], LoneLines | None]:
    """`join` is the learner's word on it, or None to guess."""
    if 1 not in map(len, map(attrgetter("cells"), rows)):
        return rows, None
    lines = text.split("\n")
    lone = _lone_numbers(rows, lines, splitter)
    full = [row for row in rows if row.number not in lone]
    if not full or share(full, lambda row: len(row.cells) > 2) > 0.3:
        return rows, None
    beneath = [r for r in rows if r.number in lone and r.number > full[0].number]
    candidates = [row for row in beneath if not (_is_heading(row) or "{{c" in row.cells[0])]
    if not candidates:
        return rows, None
    if join is None:
        has_top = rows[0].number in lone or is_header(full[0].cells)
        join = _are_continuations(candidates, full, splitter, has_top=has_top)
    found = LoneLines(len(candidates), candidates[0], are_joined=join)
    return _joined(rows, lines, {row.number for row in candidates}) if join else rows, found


def _lone_numbers(rows: list[Row], lines: list[str], splitter: Delimited | Typed) -> set[int]:
    # Quizlet writes the separator even where the back is empty.
    short = (row.number for row in rows if len(row.cells) == 1)
    lone = {number for number in short if len(splitter.split(lines[number - 1])) == 1}
    # Among rows with no space after their comma, a few lines that have one are prose.
    parted = [row.number for row in rows if row.number not in lone]
    prose = {number for number in parted if splitter.is_punctuation(lines[number - 1])}
    is_rare = len(prose) <= min(2 * len(lone), len(parted) - 2) and parted[0] not in prose
    return lone | prose if is_rare else lone


def _is_heading(row: Row) -> bool:
    line = row.filled[0]
    is_title = len(line.split()) <= 4 and line[0].isupper() and line[-1] not in ".!?,;)"
    return line.startswith("# ") or (row.after_gap and bool(is_title or _SECTION.fullmatch(line)))


def _are_continuations(
    lone: list[Row], full: list[Row], splitter: Delimited | Typed, *, has_top: bool
) -> bool:
    texts = [row.filled[0] for row in lone]
    are_listed = share(texts, lambda text: MARKER.match(text) or text[0] == "(") > 0.5
    if are_listed and isinstance(splitter, Delimited):
        return True
    runs = groupby(enumerate(lone), key=lambda pair: pair[1].number - pair[0])
    in_runs = sum(length for _, run in runs if (length := len(list(run))) > 1) / len(lone)
    is_among_rows = lone[0].number < full[-1].number
    are_fronts = share(texts, _front_test(sample(full))) >= 0.5
    # Quizlet writes no title or header, and a tab unless it is told otherwise.
    if isinstance(splitter, Delimited) and splitter.mark == "\t" and not has_top:
        are_sections = share(texts, _SECTION.fullmatch) > 0.5 and not in_runs
        return (in_runs > 0.5 and is_among_rows) or not (are_fronts or are_sections)
    return in_runs > 0.5 and is_among_rows and not (are_fronts or has_top)


def _front_test(full: list[Row]) -> Callable[[str], bool]:
    """Whether a line is about as short as the fronts, with a trait of theirs that no back has."""
    fronts, backs = ([_traits(row.cell(side)) for row in full] for side in (0, 1))
    telling = {
        trait
        for trait in set().union(*fronts) - set().union(*backs)
        if sum(trait in traits for traits in fronts) >= 0.3 * len(full)
    }
    longest = max(len(row.cells[0].split()) for row in full)
    return lambda line: len(line.split()) <= longest + 1 and not telling.isdisjoint(_traits(line))


def _traits(text: str) -> set[str]:
    """Its script, its capital, its question mark, and a first word that may be an article."""
    letter = found[0] if (found := _FIRST_LETTER.search(text)) else " "
    first, _, rest = text.partition(" ")
    held = {
        "capital": letter.isupper() and not text.endswith("."),
        "question": text.endswith("?"),
        "latin": "A" <= letter < "\u0250",
        "not latin": letter >= "\u0250",
        f"starts with {first}": bool(rest) and len(first) <= 3,
    }
    return {trait for trait, holds in held.items() if holds}


def _joined(rows: list[Row], lines: list[str], joining: set[int]) -> list[Row]:
    kept: list[tuple[Row, list[str]]] = []
    for row in rows:
        if row.number in joining and len(kept[-1][0].cells) > 1:
            kept[-1][1].append("\n" * row.after_gap + lines[row.number - 1].strip())
        else:
            kept.append((row, []))
    return [
        row._replace(cells=[*row.cells[:-1], "\n".join([row.cells[-1], *more])]) if more else row
        for row, more in kept
    ]
