"""Text as it is searched: without case and accents, the same on SQLite and PostgreSQL."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from django.db.models import Q

from .limits import MAX_QUERY_LENGTH

MAX_WORD_LENGTH = 40
# Accents, Hebrew points and Arabic vowel signs. Kana voicing marks and Indic vowels are letters.
MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0640\u0670]")
KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
PLAIN_LETTERS = KATAKANA_AS_HIRAGANA | str.maketrans(
    {"ı": "i", "ł": "l", "đ": "d", "ø": "o", "æ": "ae", "œ": "oe", "’": "'"}
)
# Control characters, and after those a private plane: no keyboard writes either.
SECTION_ENDS = re.compile("[\x00-\x08\U00100000-\U0010ffff]")


class Section(IntEnum):
    """The parts of an item's search text."""

    FRONT = 0
    BACK = 1
    READING = 2
    NOTES = 3
    OTHER = 4
    TAGS = 5


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    if bare.isascii():
        return bare
    return unicodedata.normalize("NFC", bare).translate(PLAIN_LETTERS)


@cache
def end_of(section: int) -> str:
    """Each section ends in a character of its own, so that `LIKE` can look within any one."""
    return chr(section + 1 if section < 8 else 0x100000 + section)


def in_sections(texts: Sequence[str]) -> str:
    """The texts folded and joined."""
    if SECTION_ENDS.search("".join(texts)):
        texts = [SECTION_ENDS.sub(" ", text) for text in texts]
    return fold("".join([text + end_of(section) for section, text in enumerate(texts)]))


def words_in(text: str) -> list[str]:
    """Its words, folded and cut short. In a text without any, symbols serve as words."""
    folded = fold(text)
    words = re.findall(r"\w+", folded) or re.findall(r"[^\s,;]+", folded)
    return [word[:MAX_WORD_LENGTH] for word in words]


def matching(query: str, field: str = "search_text") -> Q:
    """Rows whose folded text holds every word. Substrings count, as CJK has no spaces.

    This is for what is in no deck, such as a journal. The rest has `apps.search`.
    """
    words = fold(query[:MAX_QUERY_LENGTH].replace("\x00", " ")).split()
    return Q(*((f"{field}__contains", word) for word in words))
