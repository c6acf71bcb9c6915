"""What stands between a term and its meaning, in an imported list and in a lesson alike."""

import re
from enum import IntEnum
from typing import NamedTuple

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"


class Strength(IntEnum):
    """What it takes for a spelling to count as a separator."""

    CLEAR = 1
    """It counts wherever it stands."""
    WEAK = 2
    """Ordinary writing is full of it, so it must part nearly every line."""
    BARE = 3
    """Verse can have it on every line, so the text must be known to be a list."""


class Spelling(NamedTuple):
    """`before` and `after` must hold round it too, in a text that may not be a list."""

    separator: str
    pattern: str
    strength: Strength = Strength.CLEAR
    before: str = ""
    after: str = ""


# The surest come first.
_SPELLINGS = [
    Spelling("tab", r"\t"),
    Spelling("equals", r"\s==?(?:\s|$)"),
    Spelling("arrow", r"\s(?:[-=>]>|→)\s"),
    Spelling("colon", r"\s:{2,3}\s"),
    Spelling("pipe", r"\s\|\s"),
    # In `der Lehrer, - - teacher`, the first dash is a plural ending.
    Spelling("dash", r"(?<!,)\s(?:--?|[–—−])(?:\s|$)"),
    Spelling("dash", r"\s(?:--?|[–—])\s"),
    Spelling("colon", r":{1,3}(?:\s|$)|："),
    Spelling("equals", r"[=＝](?!>)"),
    Spelling("dash", r"(?<!\d)[–—]|[–—](?!\d)|--"),
    Spelling("dash", r"(?<=\S)-\s"),
    Spelling("spaces", r" {2,}|\u3000+", before=r"(?<![.,;:!?\s])(?= {3})", after=r"(?!\d+$|\s)"),
    Spelling("arrow", r"→|[-=]>", Strength.WEAK),
    Spelling("colon", r"(?<!\d):{1,3}(?!//)", Strength.WEAK),
    Spelling("pipe", r"\|", Strength.WEAK),
    Spelling("semicolon", ";", Strength.WEAK, after=r"(?![^;]*[;,.]$)"),
    Spelling("comma", ",", Strength.WEAK, after=r"(?=\S|\s[^\s,]+(?: [^\s,]+)?(?<![.;:!?])$)"),
    Spelling("dash", r"(?<=\w) -", Strength.WEAK),
    Spelling("hyphen", "-", Strength.WEAK, after=r"(?=[^\s-]+(?: [^\s-]+)?$)"),
    # Old dictionaries set the headword in capitals.
    Spelling("comma", r"(?<=[A-Z]{2})[.,]\s", Strength.WEAK),
    Spelling("wide comma", "，", Strength.BARE),
    Spelling("wide comma", "、", Strength.BARE),
    Spelling("spaces", rf"(?<=[{_CJK}]) (?![{_CJK}])", Strength.BARE),
]


def spellings_of(separator: str) -> tuple[re.Pattern[str], ...]:
    """For a text that is known to be a list."""
    return tuple(re.compile(each.pattern) for each in _SPELLINGS if each.separator == separator)


def spellings_in_any_text(strength: Strength) -> list[re.Pattern[str]]:
    return [
        re.compile(f"{each.before}(?:{each.pattern}){each.after}")
        for each in _SPELLINGS
        if each.strength == strength
    ]
