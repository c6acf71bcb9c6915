"""Reads a page of cards into a table."""

import re

from apps.content.wording import counted

from ...outcomes import UnusableFileError
from ..table import MAX_ROWS, Declared, Role, Row, Table
from .inline import PICTURE, side_text
from .layouts import LAYOUTS
from .lines import Card, lines_of

MAX_LINES = MAX_ROWS
_MARKDOWN_FENCE = re.compile(r"^```(?:markdown|md)$", re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_MARKS_ONLY = re.compile(r"\W*|(?>#\S++ *+)++|[^\s:]+:: .*|tags?:.*", re.IGNORECASE)
_ROLES = [Role.FRONT, Role.BACK, Role.NOTES, Role.TOPIC]


def unfenced(text: str) -> str:
    """A chat's reply is often copied together with the fence round it."""
    if text.count("```") != 2:
        return text
    is_all = text.lstrip().startswith("```") and text.rstrip().endswith("```")
    return _FENCE.sub("", text) if is_all or _MARKDOWN_FENCE.search(text) else text


def read_cards(text: str, layout: str, limit: int | None) -> Table:
    if text.rstrip().count("\n") >= MAX_LINES:
        raise UnusableFileError(
            f"A file of cards can have {MAX_LINES:,} lines. Split this one in parts."
        )
    lines = list(lines_of(text))
    cards = LAYOUTS[layout].read_cards(lines)
    if not cards:
        raise UnusableFileError(f"No {LAYOUTS[layout].label} were found in this text.")
    rows, roles = _rows(cards[:limit])
    used = {line.number for card in cards for line in card.lines}
    unused = (line for line in lines if line.number not in used and not line.is_heading)
    return Table(
        rows,
        layout=layout,
        declared=Declared(markdown=True, roles=roles),
        is_partial=len(rows) < len(cards),
        left_out=[
            Row(line.number, [line.body]) for line in unused if not _MARKS_ONLY.fullmatch(line.body)
        ],
        notices=_notices(cards, text),
    )


def _rows(cards: list[Card]) -> tuple[list[Row], dict[int, Role]]:
    """Notes and tags get a column only where some card has them."""
    full = [[*map(side_text, (card.front, card.back, card.notes)), card.topic] for card in cards]
    kept = [0, 1, *(column for column in (2, 3) if any(cells[column] for cells in full))]
    rows = [
        Row(min(line.number for line in card.lines), [cells[column] for column in kept])
        for card, cells in zip(cards, full, strict=True)
    ]
    return rows, dict(enumerate(_ROLES[column] for column in kept))


def _notices(cards: list[Card], text: str) -> list[str]:
    told = []
    if two_way := sum(card.is_two_way for card in cards):
        told.append(
            f"The file has {counted(two_way, 'card')} to be asked both ways. "
            "Here you choose that for the whole deck, in its settings."
        )
    if pictures := len(PICTURE.findall(text)):
        told.append(f"Left out, as the file holds only a link: {counted(pictures, 'picture')}.")
    return told
