"""Gaps: `{{c1::text}}` and `{{c1,3::text::hint}}`, which can nest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from ..limits import MAX_NESTING
from .errors import RenderError

MARKS = re.compile(r"(\{\{c\d{1,4}(?:,\d{1,4}){0,99}::|\}+)")
FILLED = '<span class="cloze">'
BLANK = '<span class="cloze blank">'


@dataclass
class Gap:
    numbers: list[int]
    parts: list["str | Gap"] = field(default_factory=list)
    hint: str = ""


Parts = Sequence[str | Gap]


@dataclass
class _Unclosed:
    """A gap that is being read, or the text around all gaps."""

    opening: str
    parts: list[str | Gap] = field(default_factory=list)
    braces: int = 0
    """How many of its text's own are open."""

    def closed(self) -> Gap:
        parts: list[str | Gap] = []
        for is_text, run in groupby(self.parts, lambda part: isinstance(part, str)):
            pieces = list(run)
            parts += ["".join(map(str, pieces))] if is_text else pieces
        hint = ""
        if isinstance(last := parts[-1], str):
            parts[-1], _, hint = last.partition("::")
        return Gap([int(number) for number in self.opening[3:-2].split(",")], parts, hint)


@lru_cache(maxsize=32)
def parse(text: str) -> Parts:
    """Braces inside a gap pair up, as in `{{c1::x^{2}}}`. If they cannot, the first `}}` ends it.

    A gap that is never closed is plain text.
    """
    stack = _read(text, pairs_braces=True)
    if len(stack) > 1:
        stack = _read(text, pairs_braces=False)
    if len(stack) > MAX_NESTING + 1:
        raise RenderError(f"Its gaps are nested over {MAX_NESTING} deep.")
    return [part for each in stack for part in (each.opening, *each.parts)]


def _read(text: str, *, pairs_braces: bool) -> list[_Unclosed]:
    """Returns what is open at the end, or where the gaps became too deep."""
    stack = [_Unclosed("")]
    for index, piece in enumerate(MARKS.split(text)):
        if index % 2 == 0:
            stack[-1].parts.append(piece)
            stack[-1].braces += piece.count("{") if pairs_braces else 0
        elif piece.startswith("}"):
            _close(stack, len(piece))
        else:
            stack.append(_Unclosed(piece))
            if len(stack) > MAX_NESTING + 1:
                break
    return stack


def _close(stack: list[_Unclosed], count: int) -> None:
    """A run of closing braces serves the text's own first. If it has any to spare, the gap ends."""
    while len(stack) > 1 and count >= 2 and count > stack[-1].braces:
        inner = stack.pop()
        own = min(inner.braces, count - 2)
        inner.parts.append("}" * own)
        stack[-1].parts.append(inner.closed())
        count -= own + 2
    stack[-1].parts.append("}" * count)
    stack[-1].braces = max(stack[-1].braces - count, 0)


def gaps_in(parts: Parts) -> Iterator[Gap]:
    for part in parts:
        if isinstance(part, Gap):
            yield part
            yield from gaps_in(part.parts)


def numbers_in(text: str) -> set[int]:
    return {number for gap in gaps_in(parse(text)) for number in gap.numbers if number}


def hidden_by(text: str, number: int) -> list[str]:
    """What that card's gaps hide."""
    return [_shown(gap.parts) for gap in gaps_in(parse(text)) if number in gap.numbers]


def with_gaps(text: str, number: int, *, filled: bool) -> str:
    """A field that has no gap of this number shows nothing at all."""
    return _shown(parse(text), number, filled) if number in numbers_in(text) else ""


def all_at_once(text: str) -> tuple[str, str] | None:
    """`{{c1::Paris::city}} is {{c2::big}}` asks `[city] is […]` and answers `Paris, big`."""
    parts = parse(text)
    answers = [_shown(part.parts) for part in parts if isinstance(part, Gap)]
    question = (part if isinstance(part, str) else f"[{part.hint or '…'}]" for part in parts)
    return ("".join(question), ", ".join(answers)) if answers else None


def _shown(parts: Parts, number: int | None = None, filled: bool = True) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif number not in part.numbers:
            pieces.append(_shown(part.parts, number, filled))
        elif filled:
            pieces.append(f"{FILLED}{_shown(part.parts)}</span>")
        else:
            pieces.append(f"{BLANK}[{part.hint or '...'}]</span>")
    return "".join(pieces)
