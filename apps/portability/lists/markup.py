"""Formatting in a list's cells, which an item keeps as plain text."""

import re
from html import escape

from .anki_text import plain_text
from .table import Role, Row, sample, share

_TAGS = {"superscript": "sup", "subscript": "sub"}
# A list that teaches HTML has tags too, but not in these places.
FORMATTED = re.compile(r"[\w)]<su[pb]>[^<>]++</su[pb]>|[\t,;]\"?<blockquote>[^<>\n]*+<")
_QUOTATION = re.compile("<blockquote")
_SOURCE = re.compile(r"(?<=\S)(?=<(?:small|cite|footer)\b)")


def in_script(text: str, script: str | None) -> str:
    """The 3 of 10³, from a format that keeps the raising apart from the text."""
    tag = _TAGS.get(script or "")
    if not tag or not text.strip():
        return text
    before, bare, after = text.partition(text.strip())
    return before + plain_text(f"<{tag}>{escape(bare)}</{tag}>") + after


def without_html(rows: list[Row]) -> list[Row]:
    return [row._replace(cells=list(map(_cell_text, row.cells))) for row in rows]


def quotation_roles(rows: list[Row]) -> dict[int, Role]:
    """Kindle's exporters quote the sentence where a word was met, ahead of its meaning."""
    examples = sample(rows)
    return {
        column: Role.NOTES
        for column in range(1, max((len(row.cells) for row in examples), default=0) - 1)
        if share([row.cell(column) for row in examples if row.cell(column)], _QUOTATION.match) > 0.8
    }


def _cell_text(cell: str) -> str:
    # A quotation's source is set on a line of its own.
    return plain_text(_SOURCE.sub("<br>", cell) if _QUOTATION.match(cell) else cell)
