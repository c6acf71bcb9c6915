"""The lines of a page of notes, and the cards that are found in them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

_BULLET = re.compile(r"(?:[-*+•]|\d{1,5}[.)])(?: ++|$)(?:\[[ x]\] )?")
_HEADING = re.compile(r"#{1,6} +")
_RULE = re.compile(r"([-*_=+%~])(?: ?\1){2,}")
_FENCE = re.compile(r"(?:- )?(```|~~~)[\w+#-]*")


@dataclass(slots=True, eq=False)
class Line:
    """One that is not blank. `text` has no indentation, and `body` no bullet or `#` either."""

    number: int
    text: str
    body: str
    indent: int
    after_gap: bool
    is_code: bool = False
    is_bullet: bool = False
    is_heading: bool = False
    is_rule: bool = False

    def saying(self, text: str) -> "Line":
        """The part of this line that belongs on one side of a card."""
        return Line(self.number, text, text, indent=-1, after_gap=False)


@dataclass(slots=True)
class Card:
    front: list[Line]
    back: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    topic: str = ""
    is_two_way: bool = False

    @property
    def lines(self) -> list[Line]:
        return self.front + self.back + self.notes


def lines_of(text: str) -> Iterator[Line]:
    """A fence is no line itself, but marks those inside it as code."""
    fence, after_gap = "", True
    for number, raw in enumerate(text.split("\n"), start=1):
        if not (bare := raw.strip()):
            after_gap = True
            continue
        if (found := _FENCE.fullmatch(bare)) and fence in ("", found[1]):
            fence = "" if fence else found[1]
            continue
        indent = len(raw[: raw.index(bare[0])].expandtabs(4))
        line = Line(number, bare, bare, indent, after_gap, is_code=bool(fence))
        after_gap = False
        if not fence:
            line.is_rule = _RULE.fullmatch(bare) is not None
            if bullet := not line.is_rule and _BULLET.match(bare):
                line.is_bullet, line.body = True, bare[bullet.end() :]
            if heading := _HEADING.match(line.body):
                line.is_heading, line.body = True, line.body[heading.end() :]
        yield line


def paragraphs_of(lines: Iterable[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        if not paragraphs or (line.after_gap and not (line.is_code and paragraphs[-1][-1].is_code)):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def without_titles(front: list[Line]) -> list[Line]:
    """A heading above a question is no part of it, but a question can be a heading."""
    start = next((place for place, line in enumerate(front) if not line.is_heading), -1)
    return front[start:]
