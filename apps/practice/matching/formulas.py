"""Telling a formula, a unit or a piece of code from prose. In these every sign counts."""

import re
from functools import lru_cache

from .endings import ENDINGS
from .scripts import LETTER
from .units import QUANTITIES, UNITS, elements_in

_FUNCTIONS = (
    "abs a?(?:rc)?(?:sin|cos|tan|sec|csc|cot)h? count det exp gcd int len lim ln log max min mod "
    "print printf range sqrt str sum"
).replace(" ", "|")
_TERM = rf"(?:\d+(?:[.,]\d+)?{LETTER}?|{LETTER})"
_SIGNS = (
    r"[=<>^≠≤≥≈±×÷√∑∫∂⇌′\\{}`²³¹⁰-₎¼-¾⅐-⅞]|(?<![^ -~])\||&&|::|\+\+;|\$\S.*\S\$",
    r"\w_\w|(?<!\S)(?:[!:]|\.{1,2}/?|~?/)[a-z]|(?<!\S)\.{1,2}/?$|\b[a-z]{2,}\.[a-z]{2,}\b|\w--$",
    # Brackets that hold an argument or a group, and not letters that may be left out.
    rf"\b(?:{_FUNCTIONS}|[b-df-np-tv-xzA-Z]|\d+)\(|[a-zA-Z]\([xyzθ]?\)|[a-zA-Z\d]\[\w+\]",
    r"[a-zA-Z\d)]\([^()]*[\d+*\"][^()]*\)|\)[\d*+]|\(\w{1,3}, ?\w{1,3}\)$(?<![^\W\d]{2}\))",
    rf"\b\d*{LETTER}{{0,2}}(?<=\w)\)? ?[+*·] ?\(?\d*{LETTER}{{0,2}}(?<=\w)\b",
    rf"(?<![\w'’]){LETTER}['’]+(?:$|\()|\d['’]+(?:$| )",
)
_HAS_SIGN = re.compile("|".join(_SIGNS))
_IS_ALL_SIGNS = re.compile(
    rf"(?=.*{LETTER}|.*!)(?=.*[-−!])[-−]?\(?{_TERM}\)?!?(?: ?[-−/] ?\(?{_TERM}\)?!?)*"
    r"|(?:(?:[A-Z][a-z]?\d*)+|e)[-−]"
)
_OPTION = re.compile(r"[a-z]+(?: [a-z]+)? --?([a-zA-Z]+)(?: .*)?|--[a-z]()[a-z-]*")
_AROUND_SLASH = re.compile(r"\b(\w++)\)? ?/ ?(?=\(?(\w+))")
_WORD = re.compile(rf"{LETTER}{{3,}}")


@lru_cache(maxsize=256)
def is_formula(text: str) -> bool:
    if _HAS_SIGN.search(text) or (
        (text.isascii() or "−" in text) and _IS_ALL_SIGNS.fullmatch(text)
    ):
        return True
    if option := _OPTION.fullmatch(text):
        return option[1] not in ENDINGS
    divides = any(_is_ratio(*sides) for sides in _AROUND_SLASH.findall(text))
    return divides or any(map(_is_compound, re.findall(r"\b[A-Z][A-Za-z\d]+\b", text)))


def has_prose(text: str) -> bool:
    """Whether some word of it stands by itself, and is no symbol or function."""
    words = (word.strip(".,;:!?") for word in text.split())
    return any(
        _WORD.fullmatch(word)
        and word not in UNITS | QUANTITIES
        and not (re.fullmatch(_FUNCTIONS, word) or _is_compound(word))
        for word in words
    )


def _is_ratio(over: str, under: str) -> bool:
    return _is_amount(over) and _is_amount(under) and {over, under} != {"o", "a"}


def _is_amount(word: str) -> bool:
    letters = word.strip("0123456789")
    is_variable = (len(letters) == 1 and letters.isascii()) or re.fullmatch("d[xyt]", letters)
    return bool(not letters or is_variable or letters in UNITS | QUANTITIES)


def _is_compound(word: str) -> bool:
    """NaCl and H2O, but not an abbreviation such as UN, nor B12."""
    letters = re.sub(r"\d", "", word)
    return len(elements_in(letters)) > 1 and not (word.isalpha() and word.isupper())
