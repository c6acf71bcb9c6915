"""Where a text's chapters begin."""

import re
from collections import Counter
from collections.abc import Sequence

from ..spans import one_line
from .values import Chapter

Block = tuple[int | None, str]
"""A paragraph or, with its level, a heading."""

MAX_TITLE_PAGE_LENGTH = 400
_HEADING = re.compile(
    r"(?i:chapter|chapitre|kapitel|cap[ií]tulo|capitolo|hoofdstuk|rozdział|глава|κεφάλαιο|bölüm)"
    r" \S.{0,60}"
    r"|\w+\.? (?:Kapitel|KAPITEL|Bölüm|BÖLÜM)\b.{0,60}|第[\d一二三四五六七八九十百]+[章回].{0,30}"
    r"|[IVXL]{1,7}\.?"
)


def chapters_of(blocks: Sequence[Block]) -> tuple[Chapter, ...]:
    """They begin at the highest level of heading that there are several of."""
    counts = Counter(level for level, _ in blocks if level is not None)
    top = min((level for level in counts if counts[level] > 1), default=None)
    if top is None:
        return ()
    parts: list[tuple[str, list[str]]] = [("", [])]
    for level, text in blocks:
        if level == top:
            parts.append((one_line(text), []))
        parts[-1][1].append(text)
    return without_stubs([Chapter(title, "\n\n".join(texts)) for title, texts in parts])


def chapters_in(text: str) -> tuple[Chapter, ...]:
    """For a text with no marks: a line that stands alone, and names or numbers a chapter."""
    blocks = re.split(r"\n\s*\n", text)
    return chapters_of([(1 if _HEADING.fullmatch(each.strip()) else None, each) for each in blocks])


def without_stubs(chapters: Sequence[Chapter]) -> tuple[Chapter, ...]:
    """A title page, or a heading with nothing beneath it, opens the chapter that follows."""
    kept: list[Chapter] = []
    waiting: list[str] = []
    for chapter in chapters:
        waiting += [chapter.text] if chapter.text.strip() else []
        own = len(one_line(chapter.text))
        if own > len(chapter.title) and (chapter.title or own > MAX_TITLE_PAGE_LENGTH):
            kept.append(Chapter(chapter.title, "\n\n".join(waiting)))
            waiting = []
    if waiting:
        last = kept.pop() if kept else Chapter("", "")
        kept.append(Chapter(last.title, "\n\n".join([last.text, *waiting]).strip()))
    return tuple(kept)
