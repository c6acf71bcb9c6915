"""Printed lines put back into paragraphs, without running heads and page numbers."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from statistics import median

from ..spans import BULLET, UNSPACED, ends_clause, ends_sentence, initial, width
from .hyphens import HYPHENS, Spellings
from .marks import Mark

_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:[Pp]age|[Pp]ágina|Seite|p\.) )?(?:\d{1,4}|[ivx]{1,6})"
    r"(?: ?(?:/|of|de|von|sur) ?\d+)?[-–—\]) ]*"
)
_UNSPACED = re.compile(f"[{UNSPACED}]")


@dataclass(frozen=True)
class Printed:
    """A run of text on a page, in points from the bottom left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    marks: tuple[Mark, ...] = ()
    margin: float = 0
    """Where its column ends on the right."""
    is_justified: bool = False

    def is_level_with(self, other: "Printed") -> bool:
        return abs(self.baseline - other.baseline) < 0.6 * max(self.size, other.size)


def text_of(pages: list[list[Printed]]) -> str:
    body = _without_furniture(pages)
    lines = [line for page in body for line in _with_margins(_rows(_in_column_order(page)))]
    if not lines:
        return ""
    pairs = list(pairwise(lines))
    drops = sorted(_drop(above, below) for above, below in pairs if _drop(above, below) > 0.8)
    leading = drops[len(drops) // 4] if drops else 0
    wrapped = sum(_runs_on(*pair) for pair in pairs) > 0.25 * len(pairs)
    spellings = Spellings(" ".join(line.text for line in lines))
    parts = [lines[0].text]
    for above, below in pairs:
        resized = abs(above.size - below.size) > 0.12 * above.size
        if resized or _drop(above, below) > 1.3 * leading:
            parts.append("\n\n")
        elif _is_hyphenated(above, below):
            hyphen = "-" if spellings.keeps_hyphen(above.text, below.text) else ""
            parts[-1] = parts[-1][:-1] + hyphen
        elif not wrapped:
            parts.append("\n")
        elif _continues(above, below):
            parts.append("" if _UNSPACED.match(above.text[-1]) else " ")
        else:
            parts.append("\n\n" if ends_sentence(above.text) else "\n")
        parts.append(below.text)
    return "".join(parts)


def largest_heading(pages: list[list[Printed]]) -> str | None:
    """The opening lines of the first page that stand out in size, unless they number a section."""
    opening = [line for line in next(filter(None, pages), [])[:10] if len(line.text) > 2]
    size = max((line.size for line in opening), default=0)
    title = " ".join(line.text for line in opening if line.size == size)
    if size < 1.15 * _usual_size(pages) or len(title) > 200 or re.match(r"\d{1,2}[. ]", title):
        return None
    return title


def marks_on(pages: list[list[Printed]]) -> list[Mark]:
    """Larger type is a heading. A phrase in bold or italics may go on from line to line."""
    usual, marks = _usual_size(pages), list[Mark]()
    is_open = False
    for line in chain(*pages):
        own = list(line.marks)
        if line.size > 1.12 * usual:
            own = [("headings", line.text)]
        elif is_open and own and own[0][0] == marks[-1][0] and line.text.startswith(own[0][1]):
            style, begun = marks.pop()
            begun = begun[:-1] if begun[-1] in HYPHENS else f"{begun} "
            own[0] = style, begun + own[0][1]
        is_open = any(line.text.endswith(f" {text}") for _, text in own[-1:])
        marks += own
    return marks


def _usual_size(pages: list[list[Printed]]) -> float:
    return median([line.size for line in chain(*pages) for _ in line.text.split()] or [0])


def _without_furniture(pages: list[list[Printed]]) -> list[list[Printed]]:
    """A running head is an outermost line that other pages repeat at the same height."""

    def key(line: Printed) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.baseline / 4)

    usual = _usual_size(pages)
    for _ in range(2):  # A head or a foot may have two rows.
        edges = [_outermost(page) for page in pages]
        repeats = Counter(chain.from_iterable({key(line) for line in edge} for edge in edges))
        furniture = [
            {
                line
                for line in edge
                if (repeats[key(line)] > 1 and line.size < 1.15 * usual)
                or _PAGE_NUMBER.fullmatch(line.text)
            }
            for edge in edges
        ]
        pages = [
            [line for line in page if line not in dropped]
            for page, dropped in zip(pages, furniture, strict=True)
        ]
    return pages


def _outermost(page: list[Printed]) -> list[Printed]:
    """The top and bottom rows, where extra space sets them apart from the rest."""
    outermost = []
    for extreme in (min, max) if page else ():
        edge = extreme(page, key=lambda line: line.baseline)
        rest = [line for line in page if not line.is_level_with(edge)]
        space = min((abs(line.baseline - edge.baseline) for line in rest), default=0)
        if space > 1.6 * edge.size:
            outermost += [line for line in page if line.is_level_with(edge)]
    return outermost


def _in_column_order(page: list[Printed]) -> list[Printed]:
    """Most files store one column after the other; some store both a row at a time."""
    beside = [
        (first, second)
        for first, second in pairwise(page)
        if first.is_level_with(second) and min(width(first.text), width(second.text)) > 25
    ]
    if len(beside) < max(4, len(page) / 4):
        return page
    gutter = median(second.left for _, second in beside) - beside[0][1].size
    top = max(first.baseline + first.size for first, _ in beside)
    return sorted(page, key=lambda line: line.baseline < top and line.left > gutter)


def _rows(page: list[Printed]) -> list[Printed]:
    """Runs that share a row become one line, with a tab for a wide space, as in a table."""
    rows: list[Printed] = []
    for run in page:
        if rows and rows[-1].is_level_with(run) and run.left > rows[-1].left:
            row = rows[-1]
            wide = run.left - row.right > row.size and not BULLET.fullmatch(row.text + " ")
            text = row.text + ("\t" if wide else " ") + run.text
            longer = max(row, run, key=lambda each: len(each.text))
            rows[-1] = replace(longer, text=text, left=row.left, right=run.right)
        elif run.text:
            rows.append(run)
    return rows


def _with_margins(page: list[Printed]) -> list[Printed]:
    placed = []
    for index, line in enumerate(page):
        near = page[max(0, index - 10) : index + 10]
        rights = sorted(each.right for each in near if abs(each.left - line.left) <= 4 * line.size)
        # A justified line of few words has spaces as wide as a table's.
        flush = [each for each in near if _is_flush(each, line) and "\t" not in each.text]
        beside = [each for each in page[max(0, index - 2) : index + 3] if each is not line]
        is_justified = len(flush) > 2 and any(each in flush for each in beside)
        text = line.text.replace("\t", " ") if is_justified else line.text
        margin = rights[len(rights) * 4 // 5]
        placed.append(replace(line, text=text, margin=margin, is_justified=is_justified))
    return placed


def _is_flush(one: Printed, other: Printed) -> bool:
    is_long = one.right - one.left > 8 * one.size
    return is_long and abs(one.left - other.left) < 1 and abs(one.right - other.right) < 1


def _drop(above: Printed, below: Printed) -> float:
    """The step down in line heights; negative at the top of a new column or page."""
    return (above.baseline - below.baseline) / (above.size or 1)


def _is_full(above: Printed, below: Printed) -> bool:
    """Whether the next word would have had no room on this line."""
    letter = (below.right - below.left) / len(below.text)
    word = 1 if _UNSPACED.match(below.text) else len(below.text.partition(" ")[0])
    is_long = above.is_justified or width(above.text) > 25
    return is_long and above.right + (word + 3) * letter > above.margin


def _runs_on(above: Printed, below: Printed) -> bool:
    mid_sentence = not ends_clause(above.text) and not initial(below.text).isupper()
    return mid_sentence and _is_full(above, below)


def _continues(above: Printed, below: Printed) -> bool:
    if BULLET.match(below.text) or "\t" in below.text or not _is_full(above, below):
        return False
    indented = 0.7 * below.size < below.left - above.left < 5 * below.size
    return not (ends_sentence(above.text) and (indented or _drop(above, below) < 0))


def _is_hyphenated(above: Printed, below: Printed) -> bool:
    return above.text[-1] in HYPHENS and above.text[-2:-1].isalpha() and below.text[0].isalpha()
