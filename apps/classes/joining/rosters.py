"""Pupils' names out of what a teacher pastes: a typed list, or a spreadsheet's rows."""

import re
from collections import Counter

from apps.material.spans import BULLET, one_line

from ..limits import MAX_NAME_LENGTH, MAX_ROSTER_NAMES

_HEADER = re.compile(
    r"(?:(?:first|last|given|family|full|sur|fore|student|pupil)?[ _]?names?|students?|pupils?"
    r"|e-?mail|id|no\.?|[#\s,])+",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"[\W\d_]*|\S+@\S+")


class RosterError(Exception):
    """Its message is for the teacher."""


def names_in(text: str) -> list[str]:
    """A row's cells make one name, less its numbers and addresses. A title goes with a header."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1 and len(parts := re.split("[,;]", lines[0])) > 2:
        lines = parts
    names = list(filter(None, map(_name_in, lines)))
    headers = [number for number, name in enumerate(names[:3]) if _HEADER.fullmatch(name)]
    names = names[headers[-1] + 1 :] if headers else names
    if not names:
        raise RosterError("No names were found. Put one on each line.")
    if len(names) > MAX_ROSTER_NAMES:
        raise RosterError(f"Add up to {MAX_ROSTER_NAMES} pupils at a time.")
    if long := next((name for name in names if len(name) > MAX_NAME_LENGTH), ""):
        raise RosterError(f"“{long[:30]}…” is over {MAX_NAME_LENGTH} characters.")
    counts = Counter(name.casefold() for name in names)
    if twice := next((name for name in names if counts[name.casefold()] > 1), ""):
        raise RosterError(f"“{twice}” is there twice. Add an initial to tell them apart.")
    return names


def _name_in(line: str) -> str:
    line = line.strip()
    bullet = BULLET.match(line)
    cells = (
        one_line(cell).strip('"')
        for cell in re.split("[\t;,]", line[bullet.end() if bullet else 0 :])
    )
    return " ".join(cell for cell in cells if not _NO_NAME.fullmatch(cell))
