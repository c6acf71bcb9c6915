"""A definition in the learner's own words. It is never failed for its wording."""

import re
from collections.abc import Sequence

from apps.material.lemmas import lemma_of
from apps.material.spans import Span
from apps.practice.models import Verdict

from ..reading.key_words import carries_meaning, compounds_of
from .marks import Mark, likeness

WORDS_NAMED = 8
# Lists have "crossing" as a word of its own.
_ENDING = re.compile(r"(?<=...)(?:ing|e)$")
_DECISIVE = re.compile(r"\d+|\b(?:no|not|never|cannot|without)\b|n['’]t\b", re.IGNORECASE)


def mark_paraphrase(
    given: str, answers: Sequence[str], threshold: float, language: str, question: str = ""
) -> Mark:
    """Alike enough is correct. Otherwise the learner decides, with the key words to go by.

    Those cannot decide it: an answer that has them all is as often wrong as right. A number or a
    "not" changes the meaning while hardly changing the letters.
    """
    agreeing = [answer for answer in answers if _decisive(answer) == _decisive(given)]
    if likeness(given, agreeing) >= threshold:
        return Mark(Verdict.CORRECT, given)
    asked, used = _key_words(question, language), _key_words(given, language)
    wanted = {k: word for k, word in _key_words(answers[0], language).items() if k not in asked}
    has = _named("It has", [word for key, word in wanted.items() if key in used])
    lacks = _named("It lacks", [word for key, word in wanted.items() if key not in used])
    reason = f"Those are other words. {has}{lacks}Did you mean the same?"
    return Mark(Verdict.UNGRADED, given, reason)


def _key_words(text: str, language: str) -> dict[str, str]:
    """By lemma, as each is first spelt."""
    found: dict[str, str] = {}
    for word in compounds_of(text, language):
        if word.text.isdigit() or carries_meaning(word.text, language):
            small = Span(0, len(word.text), word.text.casefold())
            lemma = lemma_of(small, language).casefold()
            found.setdefault(_ENDING.sub("", lemma) if language == "en" else lemma, word.text)
    return found


def _named(opening: str, words: Sequence[str]) -> str:
    more = f" and {len(words) - WORDS_NAMED} more" if words[WORDS_NAMED:] else ""
    return f"{opening} {', '.join(f'“{w}”' for w in words[:WORDS_NAMED])}{more}. " if words else ""


def _decisive(text: str) -> list[str]:
    return sorted(word if word.isdigit() else "not" for word in _DECISIVE.findall(text))
