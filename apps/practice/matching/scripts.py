"""Which language's rules apply to a text: by its code or, failing that, by what is plain to see."""

import re
import unicodedata

from . import pinyin
from .languages import CHINESE, LANGUAGES, PINYIN, Language, language_for

# Ranges for use inside a character class.
HAN = "々〆〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u30ff\uff66-\uff9f"
HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3"
GREEK = "\u0370-\u03ff\u1f00-\u1fff"
LATIN = "a-zA-Z\u00c0-\u024f"

LETTER = r"[^\W\d_]"
LETTERS = re.compile(f"{LETTER}+")

_HAN = re.compile(f"[{HAN}]")
_LATIN = re.compile(f"[{LATIN}]")
_TELLTALE_LETTERS = {
    "ja": re.compile(f"[{KANA}]"),
    "ko": re.compile(f"[{HANGUL}]"),
    "zh": _HAN,
    "el": re.compile(f"[{GREEK}]{{2}}"),
    "ru": re.compile("[а-яё]"),
    "th": re.compile("[ก-ฮ]"),
    "fa": re.compile("[پچژگکی]"),
    "vi": re.compile("[ơưạ-ỹ]"),
    "tr": re.compile("[ığ]|i\u0307"),
    "de": re.compile("[äöüß]"),
    "fr": re.compile(r"œ|^l['’]"),
}


def evident_code(text: str) -> str:
    """Judge by the script, then by a leading article; English is what remains."""
    text = unicodedata.normalize("NFC", text).lower().strip()
    if pinyin.is_evident(text) and not _HAN.search(text):
        return "zh"
    by_letters = (code for code, letters in _TELLTALE_LETTERS.items() if letters.search(text))
    first_word = text.partition(" ")[0]
    by_article = (code for code in ("de", "es", "fr") if first_word in LANGUAGES[code].articles)
    return next(by_letters, None) or next(by_article, "en")


def language_of(text: str, code: str) -> Language:
    """A regional code uses its base language. Chinese in Latin letters is pinyin."""
    subtags = (code.strip() or evident_code(text)).lower().replace("_", "-").split("-")
    language = language_for(subtags[0])
    romanised = language is CHINESE and _LATIN.search(text) and not _HAN.search(text)
    return PINYIN if romanised or "pinyin" in subtags else language
