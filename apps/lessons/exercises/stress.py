"""The syllables and stresses of an English line, from CMUdict."""

import gzip
import re
from functools import cache, lru_cache
from itertools import islice, product

from django.conf import settings

from apps.material.language import is_function_word

LIGHT, STRONG, EITHER = "0", "1", "?"
ALWAYS_LIGHT = {"a", "an", "the"}
MOST_READINGS = 256

_WORD = re.compile(r"'?[^\W_]+(?:'[^\W_]+)*'?")
# A word that has lost its vowel is said with its neighbour: 't is, th' end, is't.
_ELIDED = re.compile(r"'(?:t|s|d|ll|ve|re|st)|(?:t|th|d|y)'")
_ELIDED_PART = re.compile(r"^th?'(?=[aeiou]\w)|'t$")

Reading = list[tuple[str, str]]
"""Each word with one character for each of its syllables."""


@cache
def _dictionary() -> bytes:
    """Searched as it is: 4 MB, where a dict of its words would take ten times that."""
    return b"\n" + gzip.decompress(
        (settings.FIXTURES_ROOT / "cmudict/cmudict.dict.gz").read_bytes()
    )


@lru_cache(maxsize=2000)
def patterns_of(word: str) -> tuple[str, ...]:
    """One for each pronunciation. An unknown word has none, and an elided one an empty one."""
    word = word.lower()
    if _ELIDED.fullmatch(word):
        return ("",)
    # An apostrophe at either end may be a quotation mark.
    unquoted = word.strip("'")
    is_quoted = word.startswith("'") and word.endswith("'")
    spellings = (unquoted if is_quoted else word, unquoted, _ELIDED_PART.sub("", unquoted))
    return next(filter(None, map(_listed, spellings)), ())


def _listed(word: str) -> tuple[str, ...]:
    key = word.encode()
    start = _dictionary().find(b"\n" + key + b" ")
    if start < 0:
        return ()
    entry = re.compile(rb"\n" + re.escape(key) + rb"(?:\(\d\))? ([^\n#]*)")
    sounds = entry.findall(_dictionary(), start, start + 1000)
    stresses = (re.sub(r"\D", "", each.decode()) for each in sounds)
    return tuple(dict.fromkeys(_in_verse(word, each) for each in stresses))


def _in_verse(word: str, stresses: str) -> str:
    """Metre may stress a small word, or a weak syllable that is not beside the word's main one."""
    if len(stresses) == 1:
        if word.startswith("'") or word == "o'":  # Clipped, as 'tis and 'em are.
            return EITHER
        return LIGHT if word in ALWAYS_LIGHT else EITHER if is_function_word(word, "en") else STRONG
    return "".join(
        STRONG if stress == "1"
        else LIGHT if stress == "0" and "1" in stresses[max(index - 1, 0) : index + 2]
        else EITHER
        for index, stress in enumerate(stresses)
    )  # fmt: skip


def readings_of(line: str) -> list[Reading]:
    """The ways in which it can be said. A line with an unknown word has none."""
    words = _WORD.findall(re.sub("[’‘ʼ]", "'", line))
    ways = islice(product(*map(patterns_of, words)), MOST_READINGS)
    return [list(zip(words, way, strict=True)) for way in ways if any(way)]


def nearest_reading(line: str, taps: str) -> tuple[Reading, int, int]:
    """The reading that the taps come nearest, its syllables, and how many were mis-stressed."""

    def compared(reading: Reading) -> tuple[Reading, int, int]:
        pattern = "".join(stresses for _, stresses in reading)
        wrong = sum(due not in (tap, EITHER) for tap, due in zip(taps, pattern, strict=False))
        return reading, len(pattern), wrong

    return min(map(compared, readings_of(line)), key=lambda c: (abs(c[1] - len(taps)), c[2]))
