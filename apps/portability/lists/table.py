"""What every kind of list is first read into."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from statistics import multimode
from typing import NamedTuple, TypeVar

from ..outcomes import UnusableFileError

MAX_ROWS = 200_000
MAX_COLUMNS = 100
SAMPLE_SIZE = 300

T = TypeVar("T")

_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff]")


class Role(StrEnum):
    """What a column becomes."""

    FRONT = "front"
    BACK = "back"
    READING = "reading"
    ACCEPTED = "accepted"
    NOTES = "notes"
    TAGS = "tags"
    TOPIC = "topic"
    IGNORE = "ignore"


class Row(NamedTuple):
    """`number` is the line or sheet row where it starts. A table holds no empty rows."""

    number: int
    cells: list[str]
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Declared:
    """What a file says about itself above its rows."""

    separator: str = ""
    anki: bool = False
    has_no_header: bool = False
    html: bool = False
    markdown: bool = False
    deck: str = ""
    tags: tuple[str, ...] = ()
    names: list[str] = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)


@dataclass(frozen=True)
class Choices:
    """The guesses that the learner has overridden. Columns count from 0."""

    layout: str = ""
    separator: str = ""
    sheet: str = ""
    join_lines: bool | None = None
    header: bool | None = None
    roles: dict[int, Role] = field(default_factory=dict)


class LoneLines(NamedTuple):
    """Lines with no separator, which may be the rest of the back above."""

    total: int
    first: Row
    are_joined: bool


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    unit: str = "Line"
    layout: str = ""
    """How a text sets out its cards. Empty where it is not a text, or leaves no choice."""
    rival_layout: str = ""
    separator: str = ""
    declared: Declared = field(default_factory=Declared)
    own_export: bool = False
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    sheet_noun: str = "sheet"
    is_partial: bool = False
    lone_lines: LoneLines | None = None
    left_out: list[Row] = field(default_factory=list)
    """Lines that are no row of it: settings, and the notes round cards."""
    notices: list[str] = field(default_factory=list)


def tidy(text: str) -> str:
    """One kind of line end, composed accents, and no control characters."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def too_many_rows() -> UnusableFileError:
    return UnusableFileError(f"A list can have {MAX_ROWS:,} rows. Split this one in parts.")


def too_many_columns(row_number: int) -> UnusableFileError:
    return UnusableFileError(f"Row {row_number:,} has more than {MAX_COLUMNS} columns.")


def rows_of(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    """Turns numbered records into rows, leaving out the empty ones."""
    count, after_gap = 0, False
    for number, cells in records:
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_columns(number)
        if cells:
            count += 1
            if count > MAX_ROWS:
                raise too_many_rows()
            yield Row(number, cells, after_gap)
        after_gap = not cells


def collect(records: Iterable[tuple[int, list[str]]], limit: int | None) -> list[Row]:
    """Keeps `limit` rows but checks them all, so that no preview is of a list too large to add."""
    rows = rows_of(records)
    kept = list(islice(rows, limit))
    deque(rows, maxlen=0)
    return kept


def sample(values: list[T]) -> list[T]:
    """Guesses rest on values from the whole length of a list, since its start may be untypical."""
    return values[:: len(values) // SAMPLE_SIZE + 1]


def share(values: Collection[T], test: Callable[[T], object]) -> float:
    return sum(1 for value in values if test(value)) / len(values) if values else 0


def commonest(numbers: Iterable[int]) -> int:
    """The smaller one in a tie, and 0 of nothing."""
    return min(multimode(numbers), default=0)
