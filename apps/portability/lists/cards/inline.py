"""Markdown within a line: its marks, its gaps, and what it says in plain text."""

import re
from itertools import count

from ..anki_text import plain_text
from .lines import Card, Line

# Code and formulas mean what they say. No pattern here looks past its own opening mark.
_LITERAL = (
    r"`[^`\n]++`|\$\$[^$]++\$\$|\$(?! )[^$\n]++(?<! )\$(?!\d)|\\\((?>[^\\\n]|\\(?![()]))*+\\\)"
)
_BRACES = r"\{\{(?P<inside>(?>[^{}\n]|\{(?>[^{}\n]|\{[^{}\n]*+\})*+\})++)\}\}"
_GAP = re.compile(
    rf"{_LITERAL}|{_BRACES}(?:\{{\(\{{(?P<aside>[^{{}}\n]*+)\}}\)\}})?"
    r"|==(?![ =])(?P<marked>(?>[^=\n]|=(?!=))++)(?<! )=="
    r"(?:\^\[(?P<hint>[^\[\]\n]*+)\])?(?:\[\^(?P<group>\d{1,3})\])?"
)
_GAP_PARTS = re.compile(r"(?:cloze |c?(\d{1,3})(?:::|;;))?(.*?)(?:(?:::|;;)(.*))?", re.DOTALL)
_NOT_A_GAP = re.compile(r"(?:embed|query|video|renderer|youtube|tweet|cards)\b")
PICTURE = re.compile(r"!\[\[[^\[\]\n]++\]\]|!\[[^\[\]\n]*+\]\([^()\n]*+\)(?:\{:[^{}\n]*+\})?")
_STYLED = re.compile(
    rf"(?P<literal>{_LITERAL})|{PICTURE.pattern}| \^[a-z\d]{{6}}$"
    r"|(?P<html><(?P<tag>su[pb]|[biu]|em|strong|mark|span)\b[^<>]*+>[^<>]*+</(?P=tag)>)"
    r"|(?P<break><br ?/?>)|\\(?P<escaped>[*_#>~`])"
    r"|\[\[(?:[^\[\]|\n]++\|)?(?P<page>[^\[\]\n]++)\]\]"
    r"|\[(?P<link>[^\[\]\n]++)\]\((?:https?:|[^()\s]+\.md)[^()\s]*+\)"
    r"|(?<![\w*])\*\*(?! )(?P<bold>(?>[^*\n]|\*(?!\*)|\*(?=\*\*(?!\*)))++)(?<! )\*\*"
    r"|(?<=\w)\*\*(?P<syllable>[^\W\d]++)\*\*"
    r"|(?<![\w*])\*(?! )(?P<italic>[^*\n]++)(?<! )\*(?![\w*])"
    r"|(?<!\w)_(?! )(?P<slanted>[^_\n]++)(?<! )_(?!\w)"
    r"|\^\^(?P<lit>[^^\n]++)\^\^|==(?![ =])(?P<marked>[^=\n]++)(?<! )=="
)
_HAS_STYLE = re.compile(r"[`*_<\[^=$\\]")
_DISPLAYED = re.compile(r"^\$\$\n([^$]++)\$\$$", re.MULTILINE)


def outside_literals(marks: str) -> re.Pattern[str]:
    """A pattern for `find_mark`."""
    return re.compile(rf"{_LITERAL}|\{{\{{[^{{}}\n]*+\}}\}}|(?P<mark>{marks})")


def find_mark(pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
    """The first in the line's body that is not in code, a formula or a gap."""
    found = () if line.is_code else pattern.finditer(line.body)
    return next((match for match in found if match["mark"]), None)


def has_gap(line: Line) -> bool:
    return not line.is_code and any(map(_hidden_by, _GAP.finditer(line.body)))


def gap_cards(paragraph: list[Line], *, together: bool) -> list[Card]:
    """Lines that each have a gap are a card each. Otherwise the paragraph is one."""
    gapped = list(map(has_gap, paragraph))
    if not any(gapped):
        return []
    fronts = [[line] for line in paragraph] if all(gapped) else [paragraph]
    return [Card(with_gaps(front, together=together)) for front in fronts]


def with_gaps(lines: list[Line], *, together: bool) -> list[Line]:
    """Writes gaps as Anki does. Unnumbered ones are asked `together`, or in turn."""
    found = (match for line in lines for match in _GAP.finditer(line.text))
    taken = {_parts(match)[0] for match in found if _hidden_by(match)}
    free = (number for number in count(1) if number not in taken)
    first = next(free) if together else None

    def gap(match: re.Match[str]) -> str:
        if not _hidden_by(match):
            return match[0]
        number, answer, hint = _parts(match)
        return f"{{{{c{number or first or next(free)}::{answer}{'::' + hint if hint else ''}}}}}"

    texts = (_GAP.sub(gap, line.body if len(lines) == 1 else line.text) for line in lines)
    return [
        line if line.is_code else line.saying(text) for line, text in zip(lines, texts, strict=True)
    ]


def _hidden_by(match: re.Match[str]) -> str:
    inside = match["inside"] or ""
    return match["marked"] or ("" if _NOT_A_GAP.match(inside) else inside)


def _parts(match: re.Match[str]) -> tuple[int, str, str]:
    """A gap's number or 0, its answer and its hint."""
    parts = _GAP_PARTS.fullmatch(_hidden_by(match))
    assert parts
    hint = parts[3] or match["hint"] or match["aside"] or ""
    return int(parts[1] or match["group"] or 0), parts[2].strip(), hint


def side_text(lines: list[Line]) -> str:
    """Bullets and numbers stay where they make a list of several lines."""
    margin = min((line.indent for line in lines if line.indent >= 0), default=0)
    texts: list[str] = []
    for line in lines:
        text = line.body if len(lines) == 1 or line.is_heading else line.text
        gap = "\n" if line.after_gap and texts else ""
        texts.append(gap + " " * (line.indent - margin) + (text if line.is_code else _plain(text)))
    return _DISPLAYED.sub(r"\\[\1\\]", "\n".join(texts).strip())


def _plain(text: str) -> str:
    return _STYLED.sub(_unstyled, text) if _HAS_STYLE.search(text) else text


def _unstyled(match: re.Match[str]) -> str:
    match match.lastgroup:
        case None:
            return ""
        case "literal":
            return _literal(match[0])
        case "html":
            return plain_text(match[0])
        case "break":
            return "\n"
        case "escaped":
            return match["escaped"]
        case name:
            return _plain(match[name])


def _literal(text: str) -> str:
    """A formula gets the brackets by which a note knows it."""
    if text.startswith("$$"):
        return rf"\[{text[2:-2]}\]"
    return rf"\({text[1:-1]}\)" if text[0] == "$" else text.strip("`")
