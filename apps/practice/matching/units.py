"""Units and chemical symbols, in which a capital letter changes the meaning."""

import re

from .scripts import LETTERS

_PREFIXES = "GMTkcdhmnpμ"
_BASES = "A B b bit C cal eV F g H Hz J K L l m mol N Pa S s Sv T V W Wh Ω"
_PLAIN = "h hr min sec d day yr mi ft lb oz gal atm bar mmHg rad rev rpm mph kph IU U °C °F px in"
PREFIXED = frozenset(prefix + base for prefix in _PREFIXES for base in _BASES.split())
UNITS = PREFIXED | frozenset(f"{_BASES} {_PLAIN}".split())
# What stands on either side of a slash that means "per".
QUANTITIES = frozenset(
    [
        "acceleration",
        "area",
        "charge",
        "current",
        "distance",
        "force",
        "hour",
        "kilometers",
        "kilometres",
        "liter",
        "litre",
        "mass",
        "meter",
        "meters",
        "metre",
        "metres",
        "miles",
        "minute",
        "mole",
        "moles",
        "second",
        "speed",
        "time",
        "velocity",
        "voltage",
        "volume",
        "work",
    ]
)
ELEMENTS = frozenset(
    [
        "H",
        "He",
        "Li",
        "Be",
        "B",
        "C",
        "N",
        "O",
        "F",
        "Ne",
        "Na",
        "Mg",
        "Al",
        "Si",
        "P",
        "S",
        "Cl",
        "Ar",
        "K",
        "Ca",
        "Sc",
        "Ti",
        "V",
        "Cr",
        "Mn",
        "Fe",
        "Co",
        "Ni",
        "Cu",
        "Zn",
        "Ga",
        "Ge",
        "As",
        "Se",
        "Br",
        "Kr",
        "Rb",
        "Sr",
        "Y",
        "Zr",
        "Nb",
        "Mo",
        "Tc",
        "Ru",
        "Rh",
        "Pd",
        "Ag",
        "Cd",
        "In",
        "Sn",
        "Sb",
        "Te",
        "I",
        "Xe",
        "Cs",
        "Ba",
        "La",
        "Ce",
        "Pr",
        "Nd",
        "Pm",
        "Sm",
        "Eu",
        "Gd",
        "Tb",
        "Dy",
        "Ho",
        "Er",
        "Tm",
        "Yb",
        "Lu",
        "Hf",
        "Ta",
        "W",
        "Re",
        "Os",
        "Ir",
        "Pt",
        "Au",
        "Hg",
        "Tl",
        "Pb",
        "Bi",
        "Po",
        "At",
        "Rn",
        "Fr",
        "Ra",
        "Ac",
        "Th",
        "Pa",
        "U",
        "Np",
        "Pu",
        "Am",
        "Cm",
        "Bk",
        "Cf",
        "Es",
        "Fm",
        "Md",
        "No",
        "Lr",
        "Rf",
        "Db",
        "Sg",
        "Bh",
        "Hs",
        "Mt",
        "Ds",
        "Rg",
        "Cn",
        "Nh",
        "Fl",
        "Mc",
        "Lv",
        "Ts",
        "Og",
    ]
)
# Words of common languages, whose capitals say nothing.
_ALSO_WORDS = frozenset(["no", "in", "si", "os", "ni", "ho", "ma", "ta", "da", "ca", "pa", "ms"])


def elements_in(letters: str) -> list[str]:
    """Empty unless it is all symbols of elements."""
    symbols = re.findall("[A-Z][a-z]?", letters)
    return symbols if "".join(symbols) == letters and ELEMENTS.issuperset(symbols) else []


def changes_symbol(typed: str, card: str) -> bool:
    """Whether capitals alone have made another unit or substance of one: MW for mW, CO for Co."""
    typed_words, words = (set(LETTERS.findall(text.replace("µ", "μ"))) for text in (typed, card))
    changed = {word.lower(): word for word in typed_words - words}
    has_number = any(map(str.isdigit, card))
    return any(
        _are_different_symbols(changed[word.lower()], word)
        for word in words - typed_words
        if word.lower() in changed and (has_number or word.lower() not in _ALSO_WORDS)
    )


def _are_different_symbols(one: str, other: str) -> bool:
    return {one, other} <= PREFIXED or bool(elements_in(one) and elements_in(other))
