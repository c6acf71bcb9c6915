"""The ways to type a text that has optional parts, neighbo(u)r, or furigana, 食[た]べる."""

import re
from itertools import product

from .alternatives import ROUND_BRACKETS
from .formulas import has_prose, is_formula
from .languages import JAPANESE, Language
from .scripts import HAN, KANA
from .spellings import outline

MAX_CHOICES_TO_COMBINE = 4
MAX_PATHS = 16

_OPTIONAL = re.compile(f"({ROUND_BRACKETS})")
_KEYWORDS = "for|while|switch|catch|return"
_KANJI = f"[{HAN}ヶ]"
_FURIGANA = re.compile(rf"(?<!{_KANJI})({_KANJI}++)[\[(（［]([{KANA} ]+)[\])）］]")

# The ways to type one stretch of a text.
Choice = tuple[str, ...]


def variants(text: str, language: Language, typed: str) -> list[str]:
    """Every combination of a few brackets; of many, the two extremes and the one typed."""
    choices = _choices(text, language)
    if is_formula(text) and language is not JAPANESE:
        choices = _remarks(text)
    if sum(len(choice) > 1 for choice in choices) <= MAX_CHOICES_TO_COMBINE:
        found = ["".join(combination) for combination in product(*choices)]
    else:
        found = ["".join(choice[end] for choice in choices) for end in (0, -1)]
        found += _traced(choices, language, typed)
    return list(dict.fromkeys(" ".join(variant.split()) for variant in (*found, text)))


def _choices(text: str, language: Language) -> list[Choice]:
    stretches = _FURIGANA.split(text) if language is JAPANESE else [text]
    choices = _optional_parts(stretches[0])
    for kanji, reading, rest in zip(stretches[1::3], stretches[2::3], stretches[3::3], strict=True):
        choices += [(kanji, reading), *_optional_parts(rest)]
    return choices


def _optional_parts(text: str) -> list[Choice]:
    return [
        ("", stretch[1:-1]) if index % 2 else (stretch,)
        for index, stretch in enumerate(_OPTIONAL.split(text))
    ]


def _remarks(formula: str) -> list[Choice]:
    """A formula's brackets stay, but for a remark at its end: H₂O (water), water (H₂O)."""
    main, bracket, remark = formula.removesuffix(")").rpartition(" (")
    is_remark = any(has_prose(part) and not is_formula(part) for part in (main, remark))
    if bracket and formula.endswith(")") and is_remark and not re.fullmatch(_KEYWORDS, main):
        return [(main,), ("", f" {remark}")]
    return [(formula,)]


def _traced(choices: list[Choice], language: Language, typed: str) -> list[str]:
    """Follow the typed letters through the choices, keeping one path to each place reached."""
    letters = outline(typed, language)
    paths = {0: ""}
    for choice in choices:
        options = [(option, outline(option, language)) for option in choice]
        reached = {
            place + len(option_letters): path + option
            for place, path in paths.items()
            for option, option_letters in options
            if letters.startswith(option_letters, place)
        }
        paths = dict(sorted(reached.items())[-MAX_PATHS:])
        if not paths:
            return []
    return [paths[len(letters)]] if len(letters) in paths else []
