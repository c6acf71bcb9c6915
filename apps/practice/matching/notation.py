"""One way to write a formula, whether it was typeset, written in TeX or typed on a keyboard."""

import re
import unicodedata

from .scripts import LETTER

_DELIMITERS = re.compile(r"\\[()\[\]]|\[/?(?:\$\$?|latex)\]|^\$+(?=.+\$$)|(?<=\S)\$+$")
_LAYOUT = re.compile(r"\\(?:left|right|displaystyle|quad)\b|\\[,;! ]")
_WRAPPER = re.compile(r"\\(?:ce|text|mathrm|mathbf|operatorname)\{((?:[^{}]|\{[^{}]*\})*)\}")
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_FRACTION = re.compile(rf"\\[dt]?frac{_GROUP}{_GROUP}")
_SUPERSCRIPT = re.compile("[²³¹⁰-ⁿ]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_GREEK = "alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi omega"
_COMMANDS = {"cdot": "*", "times": "*", "div": "/", "pm": "±", "to": "→", "rightarrow": "→"}
_COMMANDS |= {"ne": "≠", "neq": "≠", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥"}
_KEYS = str.maketrans(
    dict.fromkeys("−–‐‑", "-")
    | dict.fromkeys("×·⋅∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("′’‘", "'")
    | dict.fromkeys("“”", '"')
    | dict(zip("αβγδεθλπρστφω", _GREEK.replace("mu ", "").split(), strict=True))
    | {"≠": "!=", "≤": "<=", "≥": ">=", "→": "->", "⇌": "<=>", "±": "+/-", "√": "sqrt"}
    | {"Δ": "Delta", "∞": "infty"}
)
_TERM = rf"-?(?:\d+(?:\.\d+)?|{LETTER}+)"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[^. ])\.$", ""),
        (r"(?<!\d) | (?!\d)", ""),
        (r"_\((\w+)\)|_(\d)", r"\1\2"),
        (rf"(\^|sqrt|/)\(({_TERM}|\d*[+-])\)", r"\1\2"),
        (rf"(?<![\w)])\(({_TERM})\)(?=/)", r"\1"),
        # A charge, and the power of a unit, are as often typed without the caret.
        (r"\^(?=\d*[+-](?![\w(]))|(?<=[ck\d/]m)\^(?=[23])|(?:(?<=^m)|(?<=/s))\^(?=[23])", ""),
        (r"(?<=[\w)])\*(?=[a-zA-Z](?![a-zA-Z])|\(|pi)", ""),
    )
]


def keyboard_form(text: str) -> str:
    text = _without_tex(text) if re.search(r"\\[(\[a-z]|\$.+\$|[\^_]\{", text) else text
    text = _SUPERSCRIPT.sub(lambda run: f"^({run[0]})", text)
    text = _VULGAR_FRACTION.sub(r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_KEYS).strip()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _without_tex(text: str) -> str:
    text = _WRAPPER.sub(r"\1", _LAYOUT.sub("", _DELIMITERS.sub("", text)))
    text = _FRACTION.sub(r"(\1)/(\2)", text).replace("\\mu", "μ")
    text = re.sub(r"\\([A-Za-z]{2,})", lambda name: _COMMANDS.get(name[1], name[1]), text)
    return text.replace("{", "(").replace("}", ")")
