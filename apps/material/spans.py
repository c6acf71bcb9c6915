"""Stretches of a text that remember where they came from."""

import re
import unicodedata
from dataclasses import dataclass

KANA = "\u3041-\u30ff"
HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
UNSPACED = f"{KANA}{HAN}\u3001-\u303f\uff01-\uff60"
CLOSERS = "\"'’”“»«›)]）」』_* \u00a0\u202f"
BULLET = re.compile(r"(?:[-*+–]\s|[•·◦▪‣●○■・]|\(?\d{1,3}[.)](?!\d)|\d{1,3}、|[a-z]\)\s)\s*")

_BREAK_IN_UNSPACED_TEXT = re.compile(rf"(?<=[{UNSPACED}])\n[ \t]*(?=[{UNSPACED}])")


@dataclass(frozen=True)
class Span:
    """The half-open range `start:end` of a text. `text` is that range on one line."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Line(Span):
    """A printed line, with its indent and the number of blank lines above it."""

    indent: int
    gap: int


def span_of(text: str, start: int, end: int) -> Span:
    """The range without the white space at its ends."""
    raw = text[start:end]
    start += len(raw) - len(raw.lstrip())
    return Span(start, start + len(raw.strip()), one_line(raw))


def one_line(text: str) -> str:
    return " ".join(_BREAK_IN_UNSPACED_TEXT.sub("", text).split())


def lines_of(text: str) -> list[Line]:
    """Every line that holds a letter or a digit. A rule or a row of stars counts as blank."""
    lines = []
    offset = gap = 0
    for raw in text.split("\n"):
        if any(character.isalnum() for character in raw):
            span = span_of(text, offset, offset + len(raw))
            indent = len(text[offset : span.start].expandtabs(4))
            lines.append(Line(span.start, span.end, span.text, indent, gap))
            gap = 0
        else:
            gap += 1
        offset += len(raw) + 1
    return lines


def blocks_of(lines: list[Line], *, spacing: int = 0) -> list[list[Line]]:
    """The lines, grouped wherever more than `spacing` blank lines part them."""
    blocks: list[list[Line]] = []
    for line in lines:
        if not blocks or line.gap > spacing:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def width(text: str) -> int:
    """Columns taken when printed: a Chinese or Japanese character takes two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def initial(text: str) -> str:
    return next((character for character in text if character.isalnum()), "")


def ends_sentence(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith(tuple(".!?…。！？؟।"))


def ends_clause(text: str) -> bool:
    return ends_sentence(text) or text.rstrip(CLOSERS).endswith(tuple(",;:—–，、；：،"))
