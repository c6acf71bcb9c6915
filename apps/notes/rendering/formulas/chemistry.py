r"""The everyday part of mhchem's notation, `\ce{2H2 + O2 -> 2H2O}` and `\pu{8.3 J/K}`, as TeX."""

import re

from ...limits import MAX_NESTING
from .tex import GAP_END, GAP_START, FormulaError, group_end, with_commands

ARROWS = {
    "<=>>": r"\xrightleftharpoons",
    "<<=>": r"\xleftrightharpoons",
    "<-->": r"\xtofrom",
    "<=>": r"\xrightleftharpoons",
    "<->": r"\xleftrightarrow",
    "->": r"\xrightarrow",
    "<-": r"\xleftarrow",
    "→": r"\xrightarrow",
    "⟶": r"\xrightarrow",
    "⇌": r"\xrightleftharpoons",
}
PLAIN_ARROWS = {
    **dict.fromkeys(("->", "→", "⟶"), r"\longrightarrow"),
    **dict.fromkeys(("<=>", "<=>>", "<<=>", "⇌"), r"\rightleftharpoons"),
    **{"<-": r"\longleftarrow", "<->": r"\longleftrightarrow", "<-->": r"\rightleftarrows"},
}
BONDS = {
    **dict.fromkeys(("-", "1"), "{-}"),
    **dict.fromkeys(("=", "2"), "{=}"),
    **dict.fromkeys(("#", "3"), r"{\equiv}"),
    **dict.fromkeys(("*", ".", "·"), r"\,{\cdot}\,"),
    **{"...": r"{\cdots}", "->": r"{\rightarrow}", "<-": r"{\leftarrow}"},
}
SIGNS = {"v": r"\downarrow ", "(v)": r"\downarrow ", "^": r"\uparrow ", "(^)": r"\uparrow "}

ARROW = re.compile("|".join(map(re.escape, ARROWS)))
_END = rf"(?=[\s{GAP_END}]|$)"
SIGN = re.compile(rf"(?:\(v\)|\(\^\)|v|\^){_END}")
OPERATOR = re.compile(rf"[-=<>]{_END}|\+")
AMOUNT = re.compile(r"(\d+)/(\d+)|\d+(?:[.,]\d+)?|[a-z](?=[A-Z])")
STATE = r"\((?:s|l|g|aq|cr)\b"
CHARGE = re.compile(rf"\++|-+(?=[\s)\]}},;/{GAP_END}]|$|{STATE}|->|<[-=])")
SCRIPT = re.compile(
    rf"{GAP_START}[^{GAP_END}]*{GAP_END}|\$[^$]*\$|\\[a-zA-Z]+|[IVX]+|-\d+|\d*[+-]|\d+|[a-zA-Z.*]"
)
LETTERS = re.compile(r"[^\W\d_]+")
DIGITS = re.compile(r"\d+")
COMMAND = re.compile(r"\\[a-zA-Z]+|\\.")
MATHS = re.compile(r"\$([^$]*)\$")

NUMBER = re.compile(r"\s*([-+]?[\d.,]+)(?:[eE]\+?(-?\d+))?\s*")
POWER = re.compile(r"(?<=[a-zA-Z])\^?(-?\d+)|\^(-?\d+)")


def with_chemistry(tex: str) -> str:
    def write(name: str, inside: str) -> str:
        return "{" + (_Equation(inside).tex() if name == r"\ce" else _quantity(inside)) + "}"

    return with_commands(tex, (r"\ce", r"\pu"), write)


class _Equation:
    """Reads from left to right. What a digit or a sign means depends on what it follows."""

    def __init__(self, source: str, depth: int = 0) -> None:
        if depth > MAX_NESTING:
            raise FormulaError
        self.source, self.place, self.depth = source.strip(), 0, depth
        self.written: list[str] = []
        self.in_substance = False
        self.scripts = "_^"
        """Those that the last thing written has no more room for."""

    def tex(self) -> str:
        while self.place < len(self.source):
            if not (self._between_substances() or self._index_or_charge()):
                self._part_of_substance()
        return "".join(self.written)

    def _between_substances(self) -> bool:
        if self.source[self.place].isspace():
            self.place += 1
            if self.in_substance and self._is_next_a_word():
                self._write(r"\ ")
            self.in_substance = False
        elif arrow := self._take(ARROW):
            self._write(self._arrow(arrow[0]))
            self.in_substance = False
        elif self.in_substance:
            return False
        elif sign := self._take(SIGN):
            self._write(f"{{{SIGNS[sign[0]]}}}")
        elif operator := self._take(OPERATOR):
            self._write(operator[0])
        elif amount := self._take(AMOUNT):
            number = rf"\tfrac{{{amount[1]}}}{{{amount[2]}}}" if amount[1] else amount[0]
            self._write(number.replace(",", "{,}") + r"\,")
        else:
            return False
        return True

    def _index_or_charge(self) -> bool:
        if (kind := self.source[self.place]) in "^_":
            self.place += 1
            self._write_script(kind, self._script())
        elif self.in_substance and (digits := self._take(DIGITS)):
            self._write_script("_", digits[0])
        elif self.in_substance and (charge := self._take(CHARGE)):
            self._write_script("^", charge[0])
        else:
            return False
        return True

    def _part_of_substance(self) -> None:
        character, was_in_substance = self.source[self.place], self.in_substance
        self.in_substance = True
        if letters := self._take(LETTERS):
            self._write(rf"\mathrm{{{letters[0]}}}", takes_scripts=True)
        elif maths := self._take(MATHS):
            self._write(f"{{{maths[1]}}}", takes_scripts=True)
        elif command := self._take(COMMAND):
            self._command(command[0])
        elif character == "{":
            self._write(rf"\text{{{self._group()}}}", takes_scripts=True)
        else:
            self.place += 1
            self._write(BONDS.get(character, character), takes_scripts=character in ")]")
            if character in (GAP_START, GAP_END):
                self.in_substance = was_in_substance
            elif character in "*.·([,;/&":
                self.in_substance = False

    def _command(self, name: str) -> None:
        groups = []
        while self.source.startswith("{", self.place):
            groups.append(self._group())
        if name == r"\bond":
            if len(groups) != 1 or groups[0] not in BONDS:
                raise FormulaError
            self._write(BONDS[groups[0]])
            return
        if name in (r"\ce", r"\overset", r"\underset", r"\underbrace", r"\overbrace", r"\frac"):
            groups = [_Equation(group, self.depth + 1).tex() for group in groups]
        arguments = "".join(f"{{{group}}}" for group in groups)
        self._write(arguments if name == r"\ce" else f"{name} {arguments}", takes_scripts=True)

    def _arrow(self, arrow: str) -> str:
        labels: list[str] = []
        while len(labels) < 2 and self.source.startswith("[", self.place):
            labels.append(_Equation(self._group("[]"), self.depth + 1).tex())
        if not labels:
            return f"{PLAIN_ARROWS[arrow]} "
        beneath = f"[{{{labels[1]}}}]" if len(labels) == 2 else ""
        return f"{ARROWS[arrow]}{beneath}{{{labels[0]}}}"

    def _script(self) -> str:
        if self.source.startswith("{", self.place):
            text = self._group()
        elif script := self._take(SCRIPT):
            text = script[0]
        else:
            raise FormulaError
        if "$" in text or "\\" in text or re.fullmatch("[a-z]", text):
            return text.replace("$", "")
        upright = LETTERS.sub(r"\\mathrm{\g<0>}", text)
        return re.sub(r"(?<!\d)\.|\.(?!\d)", r"\\bullet ", upright)

    def _is_next_a_word(self) -> bool:
        rest = self.source[self.place :].lstrip()
        return not (ARROW.match(rest) or OPERATOR.match(rest) or rest[:1] in "*.·")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.source, self.place):
            self.place = match.end()
        return match

    def _group(self, brackets: str = "{}") -> str:
        start, self.place = self.place, group_end(self.source, self.place, brackets)
        return self.source[start + 1 : self.place - 1]

    def _write(self, tex: str, *, takes_scripts: bool = False) -> None:
        self.written.append(tex)
        self.scripts = "" if takes_scripts else "_^"

    def _write_script(self, kind: str, tex: str) -> None:
        """An isotope's numbers come before their element, and a charge stands after an index."""
        is_isotope = not self.in_substance
        if kind in self.scripts or (is_isotope and not self.scripts):
            self._write("{}", takes_scripts=True)
        self.written.append(f"{kind}{{{tex}}}")
        self.scripts += kind if is_isotope else "_^"


def _quantity(source: str) -> str:
    """`1.2e3 kJ mol-1`: a number, and units that are upright."""
    value = ""
    if number := NUMBER.match(source):
        power = rf"\cdot 10^{{{number[2]}}}" if number[2] else ""
        value, source = number[1].replace(",", "{,}") + power + r"\,", source[number.end() :]
    units = POWER.sub(lambda power: f"^{{{power[1] or power[2]}}}", source.replace("//", "/"))
    units = re.sub(r"(?<!\d)[.*]", r"{\\cdot}", re.sub(r"\s+", r"\\,", units.strip()))
    return rf"{value}\mathrm{{{units}}}"
