"""Gathering a file's headings, bold and italics."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from ..spans import one_line
from .values import Marks
from .xml import Element, name_of

Style = Literal["headings", "bold", "italic"]
Mark = tuple[Style, str]

MAX_LENGTH = 120
MAX_MARKS = 5000
"""Of each style."""

TAGS: dict[str, Style] = {
    **{"b": "bold", "strong": "bold", "dfn": "bold", "dt": "bold", "i": "italic", "em": "italic"},
    **{f"h{level}": "headings" for level in range(1, 7)},
}
_TERM_CLASS = re.compile(r"\b(?:(?:key|gloss(?:ary)?)-?)?term\b|\bbold\b|font-weight: ?[b6-9]")
_ITALIC_CLASS = re.compile(r"\bitalic\b")


def marks_of(found: Iterable[Mark]) -> Marks:
    texts: dict[Style, dict[str, None]] = {"headings": {}, "bold": {}, "italic": {}}
    for style, raw in found:
        if 0 < len(text := one_line(raw)) <= MAX_LENGTH and len(texts[style]) < MAX_MARKS:
            texts[style][text] = None
    return Marks(**{style: tuple(each) for style, each in texts.items()})


def marks_in_page(page: Element) -> Iterator[Mark]:
    for element in page.iter(*TAGS, "span"):
        if style := TAGS.get(name_of(element)) or _style_of_span(element):
            yield style, element.text_content()


def _style_of_span(span: Element) -> Style | None:
    hints = " ".join(span.get(name, "") for name in ("class", "style", "data-type", "epub:type"))
    if _TERM_CLASS.search(hints):
        return "bold"
    return "italic" if _ITALIC_CLASS.search(hints) else None
