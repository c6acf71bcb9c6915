"""Finds the formulas in a side's HTML. One that cannot be drawn is left as its source."""

import re
from dataclasses import dataclass, field
from html import escape, unescape

from ...limits import MAX_FORMULA_LENGTH
from .. import cloze
from .mathml import as_mathml
from .tex import GAP_END, GAP_START, HINTS, MARKS, FormulaError

DELIMITERS = {r"\(": r"\)", r"\[": r"\]", "[$]": "[/$]", "[$$]": "[/$$]"}
ON_ITS_OWN_LINE = (r"\[", "[$$]")
# A formula cannot hold its own opening, which keeps the search linear. `\\[2pt]` ends a row.
FORMULA = "|".join(
    rf"{start}(?>\\\\|(?!{start}).){{1,{MAX_FORMULA_LENGTH}}}?{end}"
    for start, end in (map(re.escape, pair) for pair in DELIMITERS.items())
)
CODE_OR_FORMULA = re.compile(rf"<(pre|code)\b.*?(?:</\1>|\Z)|{FORMULA}", re.DOTALL)
TAG = re.compile(r"(</?[a-zA-Z][^<>]*>)")
LINE_BREAK = re.compile(r"</?(?:br|div|p)\b")
WITHOUT_MARKS = dict.fromkeys(map(ord, MARKS))


def with_formulas(html: str) -> str:
    if "\\" not in html and "[$" not in html:
        return html
    return CODE_OR_FORMULA.sub(lambda match: match[0] if match[1] else _drawn(match[0]), html)


@dataclass
class _Formula:
    source: str = ""
    tex: str = ""
    """The source, with marks for its gaps."""
    hints: list[str] = field(default_factory=list)


def _drawn(html: str) -> str:
    start = next(each for each in DELIMITERS if html.startswith(each))
    formula = _read(html[len(start) : -len(DELIMITERS[start])])
    # What a gap hides may be no whole part of the formula, such as `a &= b`. Then it is unmarked.
    unmarked = formula.tex.replace(GAP_START, "").replace(GAP_END, "")
    for tex in dict.fromkeys((formula.tex, unmarked)):
        try:
            mathml = as_mathml(tex, formula.hints, is_block=start in ON_ITS_OWN_LINE)
        except FormulaError:
            continue
        source = escape(start + " ".join(formula.source.split()) + DELIMITERS[start])
        return mathml.replace("<math", f'<math alttext="{source}"', 1)
    return html


def _read(html: str) -> _Formula:
    formula = _Formula()
    spans: list[str] = []
    for index, piece in enumerate(TAG.split(html)):
        if index % 2 == 0 or LINE_BREAK.match(piece):
            text = "\n" if index % 2 else unescape(piece).replace("\xa0", " ")
            text = text.translate(WITHOUT_MARKS)
            formula.source += text
            if cloze.BLANK in spans:
                formula.hints[-1] += text
            else:
                formula.tex += text
        elif piece.startswith("<span"):
            spans.append(piece)
            if piece == cloze.BLANK:
                formula.tex += GAP_START + HINTS[len(formula.hints) % len(HINTS)]
                formula.hints.append("")
            elif piece == cloze.FILLED:
                formula.tex += GAP_START
        elif piece == "</span>" and spans and spans.pop() in (cloze.BLANK, cloze.FILLED):
            formula.tex += GAP_END
    return formula
