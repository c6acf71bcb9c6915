"""Marks whose loss is a slip. Kana voicing and the breve of й are not among them."""

import re
import unicodedata

from . import pinyin
from .languages import PINYIN, Language
from .scripts import GREEK, LATIN

_ACCENTS = re.compile(f"(?<=[{LATIN}{GREEK}])[\u0300-\u036f]+|\N{DEVANAGARI SIGN NUKTA}")
_BARE_LETTERS = str.maketrans("łđøħıœأإآةىؤئ", "ldohioاااهيوي")
_TONOS = re.compile(f"(?<=[{GREEK}])(\u0308?)\u0301")


def without_accents(text: str, language: Language) -> str:
    if language is PINYIN:
        return pinyin.without_tones(text)
    return _drop(_ACCENTS, "", text).translate(_BARE_LETTERS)


def without_tonos(text: str) -> str:
    return _drop(_TONOS, r"\1", text)


def _drop(marks: re.Pattern[str], kept: str, text: str) -> str:
    return unicodedata.normalize("NFC", marks.sub(kept, unicodedata.normalize("NFD", text)))
