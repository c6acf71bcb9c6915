"""The sections in which a long lesson in prose is previewed and learnt."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from apps.material.spans import lines_of

from .limits import MAX_HEADING_LENGTH
from .values import LessonContent

MAX_SECTION_TIDBITS = 12


@dataclass(frozen=True)
class Section:
    number: int
    """From 1."""
    title: str
    indexes: range
    """Of its tidbits."""


def headings_above(content: LessonContent) -> list[str]:
    """One for each tidbit, and empty where it has none."""
    wanted = set(content.headings)
    lines = [line for line in lines_of(content.text) if line.text in wanted] if wanted else []
    starts, texts = [line.start for line in lines], ["", *(line.text for line in lines)]
    return [
        texts[bisect(starts, tidbit.spans[0][0])][:MAX_HEADING_LENGTH] if tidbit.spans else ""
        for tidbit in content.tidbits
    ]


def sections_under(headings: Sequence[str]) -> list[Section]:
    """Given each tidbit's heading. A long stretch is cut evenly, and a single one is no section."""
    sections: list[Section] = []
    start = 0
    for heading, run in groupby(headings):
        count = len(list(run))
        parts = ceil(count / MAX_SECTION_TIDBITS)
        for part in range(parts):
            indexes = range(start + count * part // parts, start + count * (part + 1) // parts)
            sections.append(Section(len(sections) + 1, _title(heading, part + 1, parts), indexes))
        start += count
    return sections if len(sections) > 1 else []


def sections_of(content: LessonContent) -> list[Section]:
    return sections_under(headings_above(content)) if content.form == "prose" else []


def _title(heading: str, part: int, parts: int) -> str:
    if parts == 1:
        return heading or "Opening"
    return f"{heading}, part {part}" if heading else f"Part {part}"
