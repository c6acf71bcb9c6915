"""Cells between commas, semicolons, tabs or bars, with CSV's quotes.

The `csv` module lets one stray quote swallow every row up to the next. Here a quote counts only
if it closes at the end of a cell; otherwise it is text, as it is in Quizlet's export.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from .table import commonest, sample, share

QUOTED = r'"((?>[^"]++|"")*+)"'
# Where bars are typed with spaces, the one in `he|she | er|sie` that has none is text.
_SPACED_BAR = re.compile(r"(?<!\S)\||\|(?!\S)")


@dataclass(frozen=True)
class Delimited:
    mark: str
    label: str
    preference: float

    def split(self, line: str) -> list[str]:
        return self._record(line, 0)[0] if '"' in line else line.split(self.mark)

    def is_punctuation(self, line: str) -> bool:
        """In prose a space follows a comma or semicolon. Programs write none."""
        return self.mark in ",;" and not self._tight.search(line)

    def records(self, text: str, *, exact: bool = False) -> Iterator[tuple[int, list[str]]]:
        """`exact` is for a writer known to quote properly, and turns the repairs off."""
        lines = text.split("\n")
        examples = sample([line for line in lines if self.mark in line])
        spaced = share(examples, self.is_punctuation) > 0.5
        width = commonest(self._width(line, spaced=spaced) for line in examples)
        is_typed_bar = (
            self.mark == "|" and not exact and share(examples, re.compile(r" \| ").search) > 0.8
        )
        index = position = 0
        while index < len(lines):
            line = lines[index]
            if '"' in line:
                cells, end = self._record(text, position)
                span = text.count("\n", position, end) + 1
                if span > 1 and not exact and self._are_rows(lines[index : index + span], width):
                    cells, end, span = self.split(line), position + len(line), 1
            else:
                cells, end, span = line.split(self.mark), position + len(line), 1
            if len(cells) > width > 1 and not exact and self.mark in ",;":
                cells = self._rejoin(cells, width, spaced=spaced)
            elif len(cells) > 2 and is_typed_bar:
                cells = _SPACED_BAR.split("|".join(cells))
            yield index + 1, [cell.strip() for cell in cells]
            index, position = index + span, end + 1

    @cached_property
    def _cell(self) -> re.Pattern[str]:
        mark = re.escape(self.mark)
        return re.compile(rf" *+{QUOTED} *(?={mark}|\n|\Z)|([^{mark}\n]*)")

    @cached_property
    def _tight(self) -> re.Pattern[str]:
        return re.compile(re.escape(self.mark) + ("(?! )" if self.mark in ",;" else ""))

    def _record(self, text: str, position: int) -> tuple[list[str], int]:
        cells = []
        while match := self._cell.match(text, position):
            cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
            position = match.end()
            if not text.startswith(self.mark, position):
                break
            position += 1
        return cells, position

    def _width(self, line: str, *, spaced: bool) -> int:
        bare = re.sub(QUOTED, "x", line)
        return 1 + (bare.count(self.mark) if spaced else len(self._tight.findall(bare)))

    def _are_rows(self, lines: list[str], width: int) -> bool:
        """Two stray quotes can look like one cell of several lines, but each line is a full row."""
        counts = [len(self._tight.findall(line)) + 1 for line in lines if line.strip()]
        return width > 1 and counts[0] == counts[-1] == width <= commonest(counts)

    def _rejoin(self, cells: list[str], width: int, *, spaced: bool) -> list[str]:
        """Mends `Hund,dog, hound`, where a mark in the text was left unquoted."""
        if spaced:
            return [cells[0], self.mark.join(cells[1:])] if width == 2 else cells
        groups = [[cells[0]]]
        for cell in cells[1:]:
            if cell.startswith(" ") and cell.strip():
                groups[-1].append(cell)
            else:
                groups.append([cell])
        return [self.mark.join(group) for group in groups] if len(groups) >= width else cells
