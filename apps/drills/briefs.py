"""What both prompts are told about the things that a sentence tests."""

import unicodedata
from collections.abc import Sequence

import regex
from pydantic import BaseModel

# As a word list shows an article or "to": a short word in front, or an elided one.
LEADING_PARTICLE = regex.compile(r"^(\w{1,3} |(eine|unos|unas|umas) |\w['’])")
# A plural or a remark: "der Hund, -e", "gehen (zu Fuß)".
TRAILING_REMARK = regex.compile(r"\s*[,(（].*")


class Grammar(BaseModel):
    name: str
    explanation: str


class Word(BaseModel):
    word: str
    meaning: str


def word_meant(written: str, offered: Sequence[str]) -> str | None:
    """Which offered word a model means, though it changes the case or leaves the article off.

    None if it could be either of two, as "See" could be "der See" or "die See".
    """
    if written in offered:
        return written
    plain = _plain(written)
    for matches in (
        {word for word in offered if _plain(word) == plain},
        {word for word in offered if plain in _shorter(word) or _plain(word) in _shorter(written)},
    ):
        if matches:
            return matches.pop() if len(matches) == 1 else None
    return None


def _plain(word: str) -> str:
    return " ".join(unicodedata.normalize("NFC", word).lower().split()).strip(".!?¡¿")


def _shorter(word: str) -> set[str]:
    headword = TRAILING_REMARK.sub("", _plain(word))
    return {headword, LEADING_PARTICLE.sub("", headword)} - {""}
