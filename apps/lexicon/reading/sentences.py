"""Tatoeba's exports and manythings.org's, told apart by their columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, islice
from pathlib import Path

from apps.accounts.languages import language_name
from apps.material.language import language_of

from ..limits import PackError
from ..records import Credit, Languages, Link, Numbered, Pair, Record, Skipped
from ..tatoeba import CODES, CREDIT, tatoeba_code
from .checks import check_written_in, is_same_language
from .lines import lines_of

SAMPLE_LINES = 1000
NUMBER = re.compile(r"[0-9]{1,15}")
CODE = re.compile(r"[a-z]{3,4}|\\N")
AUTHOR = re.compile(r"#\d+ \(([^()]+)\)")
# manythings.org names each file for the language that it pairs with English.
MANYTHINGS_NAME = re.compile(r"[a-z]{3}(-eng)?\.txt")
NO_AUTHOR = "\\N"

Row = list[str]


class Layout(Enum):
    LINKS = auto()
    """Two sentences' numbers."""
    NUMBERED = auto()
    """Number, language, text, and perhaps the author."""
    NUMBERED_PAIRS = auto()
    """Number, text, number, translation."""
    PAIRS = auto()
    """English, translation, and perhaps the credit."""


def layout_of(row: Row) -> Layout | None:
    numbers = [bool(NUMBER.fullmatch(cell)) for cell in row]
    if numbers == [True, True]:
        return Layout.LINKS
    if numbers == [True, False, True, False]:
        return Layout.NUMBERED_PAIRS
    if len(row) >= 3 and numbers[0] and CODE.fullmatch(row[1]):
        return Layout.NUMBERED
    return Layout.PAIRS if len(row) in (2, 3) else None


def layout_in(path: Path) -> Layout:
    layouts = Counter(filter(None, map(layout_of, islice(_rows(path), SAMPLE_LINES))))
    if not layouts:
        raise PackError(f"{path.name} is neither a dictionary nor a list of translated sentences.")
    return layouts.most_common(1)[0][0]


def read_sentences(path: Path, layout: Layout, languages: Languages) -> Iterator[Record]:
    if layout in (Layout.PAIRS, Layout.NUMBERED_PAIRS):
        yield from _pairs(path, layout, languages)
        return
    yield CREDIT
    own, into = map(tatoeba_code, languages)
    for row in _rows(path):
        if layout_of(row) is not layout:
            yield Skipped()
        elif layout is Layout.LINKS:
            yield Link(int(row[0]), int(row[1]))
        elif row[1] in (own, into) or (len(own) == 2 and row[1] not in CODES.values()):
            author = row[3] if len(row) > 3 and row[3] != NO_AUTHOR else ""
            yield Numbered(int(row[0]), row[2], author, is_translation=row[1] == into)
        else:
            yield Skipped()


def _pairs(path: Path, layout: Layout, languages: Languages) -> Iterator[Record]:
    sample = [row for row in islice(_rows(path), SAMPLE_LINES) if layout_of(row) is layout]
    own, other = _columns(path, layout, sample, languages)
    is_tatoebas = layout is Layout.NUMBERED_PAIRS or MANYTHINGS_NAME.fullmatch(path.name.lower())
    is_credited = any("tatoeba" in row[-1] for row in sample)
    yield CREDIT if is_tatoebas or is_credited else Credit(path.stem)
    headings = {name.lower() for code in languages for name in (code, language_name(code))}
    for row in _rows(path):
        if layout_of(row) is not layout:
            yield Skipped()
        elif not {row[own].lower(), row[other].lower()} <= headings:
            authors = AUTHOR.findall(row[2]) if len(row) == 3 else []
            yield Pair(row[own], row[other], authors[own] if len(authors) == 2 else "")


def _columns(path: Path, layout: Layout, sample: list[Row], wanted: Languages) -> tuple[int, int]:
    """Which holds the language that is learnt, and which the translation."""
    columns = (1, 3) if layout is Layout.NUMBERED_PAIRS else (0, 1)
    texts = {column: "\n".join(row[column] for row in sample) for column in columns}
    found = {column: language_of(text) for column, text in texts.items()}
    is_english_first = layout is Layout.PAIRS and not is_same_language(wanted.language, "en")
    usual = columns[::-1] if is_english_first else columns

    def fit(order: tuple[int, ...]) -> int:
        return sum(map(is_same_language, (found[column] for column in order), wanted))

    own, other = max(usual, usual[::-1], key=fit)
    check_written_in(wanted.language, texts[own], what=f"The sentences in {path.name}")
    check_written_in(wanted.into, texts[other], what=f"The translations in {path.name}")
    return own, other


def _rows(path: Path) -> Iterator[Row]:
    """The publishers' files have tabs and no quoting. A spreadsheet may have saved them again."""
    lines = lines_of(path)
    sample = list(islice(lines, SAMPLE_LINES))
    lines = chain(sample, lines)
    rows: Iterator[Row] = (line.split("\t") for line in lines)
    if not any("\t" in line for line in sample):
        separator = max(";,|", key=lambda each: sum(each in line for line in sample))
        if sum(separator in line for line in sample) >= 0.9 * len(sample) - 1:
            rows = csv.reader(lines, delimiter=separator)
    try:
        for row in rows:
            if cells := [cell.strip() for cell in row if cell.strip()]:
                yield cells
    except csv.Error as error:
        raise PackError(f"{path.name} has a quotation mark that is never closed.") from error
