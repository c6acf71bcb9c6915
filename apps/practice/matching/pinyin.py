"""Pinyin's two ways to write a tone: ni3 and nǐ."""

import re
import unicodedata

_MARKS = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300", "5": "", "0": ""}
_NUMBERED = re.compile(r"([aeiouü]{1,3})((?:ng?)?r?)([0-5])(?!\d)")
# The mark goes on a or e, on the o of ou, and otherwise on the last vowel.
_CARRIER = re.compile(r"a|e(?!a)|o(?=u)|.$")
_TONE_MARK = re.compile("[\u0304\u0301\u030c\u0300]")


def with_tone_marks(text: str) -> str:
    text = unicodedata.normalize("NFC", re.sub(r"v|u:(?=[e\d])", "ü", text))
    # Dictionaries write the r of diǎnr as a neutral syllable, dian3 r5.
    text = _NUMBERED.sub(_mark_syllable, text).replace("r5", "r")
    return unicodedata.normalize("NFC", text).replace("'", "")


def _mark_syllable(syllable: re.Match[str]) -> str:
    vowels, ending, tone = syllable.groups()
    return _CARRIER.sub(lambda vowel: vowel[0] + _MARKS[tone], vowels, count=1) + ending


def without_tones(text: str) -> str:
    """The dots of ü stay: they make another vowel, not another tone."""
    return unicodedata.normalize("NFC", _TONE_MARK.sub("", unicodedata.normalize("NFD", text)))


def is_evident(text: str) -> bool:
    """Whether the tones are written in a way that other languages do not share."""
    level_and_sloping = re.search("[āēīōū]", text) and re.search("[áéíóúàèìòù]", text)
    numbered = len(_NUMBERED.findall(text)) > 1 and text[-1].isdigit()
    return bool(re.search("[ǎǐǒǔǖǘǚǜ]", text) or level_and_sloping or numbered)


def is_keyed_twice(one: str, other: str) -> bool:
    """Whether they are one text with its tones written in the two ways, which only pinyin has."""
    marked = {with_tone_marks(text.lower()).replace(" ", "") for text in (one, other)}
    is_numbered = {bool(_NUMBERED.search(text.lower())) for text in (one, other)}
    has_marks = not (one.isascii() and other.isascii())
    return has_marks and len(is_numbered) == 2 and len(set(map(without_tones, marked))) == 1
