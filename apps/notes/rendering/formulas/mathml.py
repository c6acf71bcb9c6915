"""One formula as MathML. Pages allow no styles, so those of `math_core` become classes."""

import re
from collections.abc import Sequence
from html import escape

from math_core import LatexError, LatexToMathML

from ...limits import MAX_FORMULA_PARTS
from ..styles import classes_for
from .chemistry import with_chemistry
from .tex import GAP_END, GAP_START, HINTS, FormulaError, standard, without_comments

CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)

# A macro can grow without bound as it is expanded.
DEFINITION = re.compile(r"\\(?:[egx]?def|let|[a-z]*command|[a-z]*environment)(?![a-zA-Z])")
# A gap is drawn in a colour that nobody would choose, by which it is found again.
GAPS = {
    ord(GAP_START): r"{\color[HTML]{010203}",
    ord(GAP_END): "}",
}
GAPS |= {ord(hint): rf"\text{{{hint}}}" for hint in HINTS}
CLASSES = {
    "color:#010203": "gap",
    "text-align:left": "left",
    "text-align:right": "right",
    "padding-left:0": "flush-left",
    "padding-right:0": "flush-right",
    "padding-left:1em": "apart",
    **{f"border-{side}": f"ruled-{side}" for side in ("top", "right", "bottom", "left")},
}
STYLE = re.compile(r'(<m\w+[^<>]*?) style="([^"]*)"')
EMPTY_ELEMENT = re.compile(r"<(m\w+)([^<>]*)/>")
EMPTY_LAST_ROW = re.compile(r"<mtr>(<mtd[^<>]*></mtd>)</mtr></mtable>")


def as_mathml(tex: str, hints: Sequence[str], *, is_block: bool) -> str:
    """`hints` has what each blank gap shows. Raises `FormulaError`."""
    tex = standard(with_chemistry(without_comments(tex))).translate(GAPS)
    # The converter recurses for a command or a group, and a full stack would end the process.
    if tex.count("\\") + tex.count("{") > MAX_FORMULA_PARTS or DEFINITION.search(tex):
        raise FormulaError
    try:
        mathml = CONVERTER.convert_with_local_state(tex, displaystyle=is_block)
    except LatexError as error:
        raise FormulaError from error
    mathml = EMPTY_LAST_ROW.sub(_rule_beneath, EMPTY_ELEMENT.sub(r"<\1\2></\1>", mathml))
    shown = {ord(mark): escape(hint) for mark, hint in zip(HINTS, hints, strict=False)}
    return STYLE.sub(_as_classes, mathml).translate(shown)


def _rule_beneath(row: re.Match[str]) -> str:
    r"""A last `\\` or `\hline` makes a row of one empty cell, and its rule would be as short."""
    return "</mtable>" if "border-top" not in row[1] else '<mtr data-as="last-rule"></mtr></mtable>'


def _as_classes(match: re.Match[str]) -> str:
    declarations = match[2].replace(" ", "").split(";")
    found = [CLASSES.get(each) or CLASSES.get(each.partition(":")[0]) for each in declarations]
    names = dict.fromkeys(filter(None, (*found, *classes_for(match[2]))))
    return f'{match[1]} data-as="{" ".join(names)}"'
