"""Lines as people type them: `term - meaning`, perhaps after a bullet or a number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from apps.content.separators import spellings_of

from .table import MAX_COLUMNS, commonest, sample

# A word processor puts a tab after the marker. Any other tab ends a column of numbers.
_GAP = r"(?: ++|\t(?=[^\t]*+$)(?=.* [-–—=|] ))"
MARKER = re.compile(
    rf"(?:[-–—*•·◦▪‣]{_GAP}|[•◦▪‣]|(?:\(?\d{{1,5}}[.)]|[a-z]\))(?:{_GAP}|(?=[^\W\d])))(?=[^-–—=|\s]|-\w)"
)
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
# A list that grew over time changes separator. The surest spellings never occur inside a term.
_ANY_PLAIN_SEPARATOR = re.compile(
    "|".join(spellings_of(name)[0].pattern for name in ("tab", "dash", "equals", "arrow", "pipe"))
)


def without_marker(line: str) -> str:
    marker = MARKER.match(line)
    return line[marker.end() :] if marker else line


@dataclass(frozen=True)
class Typed:
    """`patterns` are the separator's spellings, surest first. A line uses the first it has."""

    patterns: tuple[re.Pattern[str], ...]
    label: str
    preference: float

    def split(self, line: str, width: int = MAX_COLUMNS) -> list[str]:
        for pattern in self.patterns:
            if len(cells := pattern.split(line, width - 1)) > 1:
                return cells
        return [line]

    def is_punctuation(self, line: str) -> bool:
        return False

    def records(self, text: str, *, exact: bool = False) -> Iterator[tuple[int, list[str]]]:
        lines = [line.strip() for line in _BOLD.sub(r"\1", text).split("\n")]
        examples = sample([line for line in lines if line])
        # A lone `1. Mai` is a date. It is numbering when the other lines have it too.
        numbered = sum(1 for line in examples if MARKER.match(line)) * 2 > len(examples)
        width = max(2, commonest(len(self.split(without_marker(line))) for line in examples))
        for number, line in enumerate(lines, start=1):
            bare = without_marker(line) if numbered or not line[:1].isdigit() else line
            cells = self.split(bare, width)
            if len(cells) == 1:
                cells = _ANY_PLAIN_SEPARATOR.split(bare, maxsplit=1)
            yield number, [cell.strip() for cell in cells]
