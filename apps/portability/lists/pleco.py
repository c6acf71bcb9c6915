"""Pleco's text export: characters, pinyin and a definition, under `//` category lines."""

import re

from .table import Role, Row

_HEADWORD = r"[^\t,;\n\u3400-\u9fff]{0,8}+[\u3400-\u9fff][^\t,;\n]*+[\t,;]"
_SIGNS = re.compile(
    rf"^//[^\t\n]*+\t*+\n++{_HEADWORD}|^{_HEADWORD}(?:[\w ]++//\w|.*[\ueab1-\ueac2])", re.MULTILINE
)
_LINE_BREAK = "\ueab1"
# Private characters switch bold, links and colours on and off. Two after U+EAC1 are its colour.
_FORMATTING = re.compile("\ueac1..|[\ueab0-\ueaff]")
_ROLES = {0: Role.FRONT, 1: Role.READING, 2: Role.BACK}


def is_pleco(text: str) -> bool:
    return any(mark in text for mark in ("//", *"\ueab1\ueab2\ueab4")) and bool(_SIGNS.search(text))


def pleco_rows(rows: list[Row]) -> tuple[list[Row], dict[int, Role]]:
    """The cards, each with its category in a last column, and what the columns are for."""
    cards, categories, category = [], [], ""
    for row in rows:
        if row.cells[0].startswith("//"):
            category = row.cells[0].lstrip("/ ")
            continue
        cells = [_plain(cell) for cell in row.cells]
        if len(cells) > 1 and "//" in cells[1] and "://" not in cells[1]:
            cells[1] = cells[1].replace("//", "")  # It marks where a verb can be split.
        cards.append(row._replace(cells=cells))
        categories.append(category)
    width = max((len(row.cells) for row in cards), default=0)
    roles = dict(_ROLES) if width == len(_ROLES) else {}
    if any(categories):
        roles[width] = Role.TOPIC
        for row, name in zip(cards, categories, strict=True):
            row.cells.extend([*[""] * (width - len(row.cells)), name])
    return cards, roles


def _plain(cell: str) -> str:
    lines = (_FORMATTING.sub("", line).strip() for line in cell.split(_LINE_BREAK))
    return "\n".join(filter(None, lines))
