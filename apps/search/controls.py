"""Filter controls, which read their values from a search and write them into it.

| Control | Its values, besides "" for any |
|---|---|
| `deck`, `tag` | A name |
| `box` | A number, a number and `+` for that box or above, one of `BOX_STATES`, or `-suspended` |
| `flag` | A flag's number, or `any` |
| `due` | `on` |
| `recent` | A whole term about the last days, such as `added:7` or `rated:7:1` |

A control stands for the first term that it could have written and that all results must meet.
"""

import re
from enum import StrEnum

from .patterns import Pattern
from .syntax import AllOf, Node, Not, Term, parse, requirements, written
from .terms import deck_term, tag_term

BOX_STATES = ("new", "mastered", "suspended", "buried")
BOX = re.compile(r"prop:box(>?)=([0-9]+)")
FLAG = re.compile(r"flag:([1-7])")
RECENT = re.compile(r"(?:added|edited):[0-9]+|rated:[0-9]+(?::[1-4])?")
NEGATIONS = {"flag:0": ("flag", "any"), "is:suspended": ("box", "-suspended")}


class Control(StrEnum):
    DECK = "deck"
    TAG = "tag"
    BOX = "box"
    FLAG = "flag"
    DUE = "due"
    RECENT = "recent"


def term_for(control: str, value: str) -> str:
    if not value:
        return ""
    match Control(control):
        case Control.DECK:
            return deck_term(value)
        case Control.TAG:
            return tag_term(value)
        case Control.BOX if value in BOX_STATES:
            return f"is:{value}"
        case Control.BOX if value == "-suspended":
            return "-is:suspended"
        case Control.BOX:
            return f"prop:box>={value[:-1]}" if value.endswith("+") else f"prop:box={value}"
        case Control.FLAG:
            return "-flag:0" if value == "any" else f"flag:{value}"
        case Control.DUE:
            return "is:due"
        case Control.RECENT:
            return value


def read_controls(search: str) -> dict[str, str]:
    """Every control's value. Raises `SearchError`."""
    settings = filter(None, map(_setting, requirements(parse(search))))
    return dict.fromkeys(map(str, Control), "") | dict(reversed(list(settings)))


def with_control(search: str, control: str, value: str) -> str:
    """The search with that control's term replaced, added or removed. Raises `SearchError`."""
    parts = requirements(parse(search))
    own = (i for i, part in enumerate(parts) if (_setting(part) or [""])[0] == control)
    place = next(own, len(parts))
    parts[place : place + 1] = requirements(parse(term_for(control, value)))
    return written(AllOf(tuple(parts)))


def _setting(node: Node) -> tuple[str, str] | None:
    if isinstance(node, Not) and isinstance(node.part, Term):
        return NEGATIONS.get(node.part.text.lower())
    if not isinstance(node, Term):
        return None
    name, text = node.name.lower(), node.text.lower()
    if name in (Control.DECK, Control.TAG):
        value = Pattern.of(node.value, str).as_name
        return (name, value) if value and (name, node.value) != (Control.TAG, "none") else None
    if box := BOX.fullmatch(text):
        return Control.BOX, box[2] + "+" * len(box[1])
    if RECENT.fullmatch(text):
        return Control.RECENT, text
    if flag := FLAG.fullmatch(text):
        return Control.FLAG, flag[1]
    if name == "is" and node.value.lower() in BOX_STATES:
        return Control.BOX, node.value.lower()
    return (Control.DUE, "on") if text == "is:due" else None
