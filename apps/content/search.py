"""Search that ignores case and accents, the same on SQLite and PostgreSQL."""

import re
import unicodedata

from django.db.models import Q

from .limits import MAX_QUERY_LENGTH

MAX_WORD_LENGTH = 40
# Accents, Hebrew points and Arabic vowel signs. Kana voicing marks and Indic vowels are letters.
MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0640\u0670]")
KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
PLAIN_LETTERS = KATAKANA_AS_HIRAGANA | str.maketrans(
    {"ı": "i", "ł": "l", "đ": "d", "ø": "o", "æ": "ae", "œ": "oe", "’": "'"}
)


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    if bare.isascii():
        return bare
    return unicodedata.normalize("NFC", bare).translate(PLAIN_LETTERS)


def words_in(text: str) -> list[str]:
    """Its words, folded and cut short. In a text without any, symbols serve as words."""
    folded = fold(text)
    words = re.findall(r"\w+", folded) or re.findall(r"[^\s,;]+", folded)
    return [word[:MAX_WORD_LENGTH] for word in words]


def matching(query: str, field: str = "search_text") -> Q:
    """Rows whose folded text holds every word. Substrings count, as CJK has no spaces."""
    words = fold(query[:MAX_QUERY_LENGTH].replace("\x00", " ")).split()
    return Q(*((f"{field}__contains", word) for word in words))
