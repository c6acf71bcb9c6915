"""Whether what one question shows would tell the answer to another."""

import re
from dataclasses import dataclass

from apps.content.search import words_in
from apps.memory.sides import Sides

from ..checking import answer_key
from ..matching import Strictness, articles_of, right_spellings

# Thai, Lao, Myanmar, Khmer, kana and Han put no spaces between words.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
# A shorter answer, such as "5" or "to", turns up in other questions by chance and tells nothing.
MIN_TELLING_LENGTH = 3
MIN_TELLING_LENGTH_UNSPACED = 2


def phrase_of(text: str) -> str:
    """Folded, and with a space on both sides of each word, so that `in` finds whole words."""
    return f" {' '.join(words_in(text))} "


@dataclass(frozen=True)
class Wording:
    """A question's text, as phrases."""

    prompt: str
    whole: str
    """The prompt and the answer."""
    answers: frozenset[str]
    """Less any that its own prompt shows, as "True or false?" does."""

    @classmethod
    def of(cls, sides: Sides) -> "Wording":
        prompt = phrase_of(sides.prompt.text)
        spellings = [sides.answer.text, *right_spellings(answer_key(sides), Strictness())]
        answers = {_sought(each, sides.answer.language) for each in spellings}
        return cls(
            prompt=prompt,
            whole=prompt + phrase_of(sides.answer.text),
            answers=frozenset(each for each in answers if each.strip() and each not in prompt),
        )

    def is_answered_in(self, phrase: str) -> bool:
        return any(each in phrase and _is_telling(each) for each in self.answers)

    def is_given_away_by(self, other: "Wording") -> bool:
        """Even a short answer is, by a question about the same thing: "5 − 3" and "2 + 3"."""
        if self.is_answered_in(other.prompt):
            return True
        if not any(each in other.prompt for each in self.answers):
            return False
        words = set(self.prompt.split())
        return len(words & set(other.whole.split())) > len(words) / 2


def _sought(answer: str, language: str) -> str:
    """What to look for in a phrase. "der Hund" is given away by "ein Hund"."""
    words = words_in(answer)
    if len(words) > 1 and words[0] in articles_of(language):
        words = words[1:]
    text = " ".join(words)
    return text if UNSPACED.search(text) else f" {text} "


def _is_telling(answer: str) -> bool:
    shortest = MIN_TELLING_LENGTH_UNSPACED if UNSPACED.search(answer) else MIN_TELLING_LENGTH
    return len(answer.strip()) >= shortest
